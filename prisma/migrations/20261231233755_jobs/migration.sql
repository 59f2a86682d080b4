-- CreateEnum
CREATE TYPE "_inlet_app"."environment" AS ENUM ('development', 'production');

-- CreateEnum
CREATE TYPE "_inlet_app"."trigger" AS ENUM ('manual', 'api', 'schedule', 'after', 'group', 'backfill', 'retry');

-- AlterEnum
ALTER TYPE "_inlet_app"."run_status" ADD VALUE 'queued';

-- DropIndex
DROP INDEX "_inlet_app"."runs_source_id_sync_started_at_idx";

-- DropIndex
DROP INDEX "_inlet_app"."runs_started_at_idx";

-- DropIndex
DROP INDEX "_inlet_app"."runs_status_idx";

-- AlterTable
ALTER TABLE "_inlet_app"."runs" DROP COLUMN "updated_at",
ADD COLUMN     "attempt" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "backfill_id" TEXT,
ADD COLUMN     "cancelling" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "date" TEXT,
ADD COLUMN     "environment" "_inlet_app"."environment" NOT NULL DEFAULT 'production',
ADD COLUMN     "full" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "heartbeat_at" TIMESTAMPTZ(3),
ADD COLUMN     "notified" TEXT,
ADD COLUMN     "number" SERIAL NOT NULL,
ADD COLUMN     "params" TEXT,
ADD COLUMN     "queued_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "retry_of" TEXT,
ADD COLUMN     "rows" DOUBLE PRECISION,
ADD COLUMN     "takeovers" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "time" TIMESTAMPTZ(3),
ADD COLUMN     "trigger" "_inlet_app"."trigger" NOT NULL DEFAULT 'manual',
ALTER COLUMN "started_at" DROP NOT NULL,
ALTER COLUMN "started_at" DROP DEFAULT,
ALTER COLUMN "owner" DROP NOT NULL;

-- AlterTable
ALTER TABLE "_inlet_app"."sources" ADD COLUMN     "deployed_at" TIMESTAMPTZ(3),
ADD COLUMN     "deployed_version" INTEGER,
ADD COLUMN     "has_environments" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "_inlet_app"."run_logs" (
    "run_id" TEXT NOT NULL,
    "details" JSON NOT NULL,

    CONSTRAINT "run_logs_pkey" PRIMARY KEY ("run_id")
);

-- CreateTable
CREATE TABLE "_inlet_app"."deployed_syncs" (
    "source_id" TEXT NOT NULL,
    "sync" TEXT NOT NULL,
    "schedule" TEXT,
    "timezone" TEXT,
    "next_run_at" TIMESTAMPTZ(3),
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "is_dated" BOOLEAN NOT NULL,
    "notifies" BOOLEAN NOT NULL,
    "after" TEXT[],
    "groups" TEXT[],
    "last_run_id" TEXT,
    "last_status" "_inlet_app"."run_status",
    "last_finished_at" TIMESTAMPTZ(3),
    "last_rows" DOUBLE PRECISION,
    "last_error" TEXT,
    "last_success_at" TIMESTAMPTZ(3),
    "failures" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "deployed_syncs_pkey" PRIMARY KEY ("source_id","sync")
);

-- CreateTable
CREATE TABLE "_inlet_app"."backfills" (
    "id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "sync" TEXT NOT NULL,
    "environment" "_inlet_app"."environment" NOT NULL,
    "from_date" TEXT NOT NULL,
    "to_date" TEXT NOT NULL,
    "parallelism" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "backfills_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "_inlet_app"."workers" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "workers_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "deployed_syncs_next_run_at_idx" ON "_inlet_app"."deployed_syncs"("next_run_at");

-- CreateIndex
CREATE INDEX "backfills_source_id_created_at_idx" ON "_inlet_app"."backfills"("source_id", "created_at" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "runs_number_key" ON "_inlet_app"."runs"("number");

-- CreateIndex
CREATE INDEX "runs_source_id_sync_number_idx" ON "_inlet_app"."runs"("source_id", "sync", "number" DESC);

-- CreateIndex
CREATE INDEX "runs_source_id_number_idx" ON "_inlet_app"."runs"("source_id", "number" DESC);

-- CreateIndex
CREATE INDEX "runs_status_source_id_sync_idx" ON "_inlet_app"."runs"("status", "source_id", "sync");

-- CreateIndex
CREATE INDEX "runs_status_number_idx" ON "_inlet_app"."runs"("status", "number" DESC);

-- CreateIndex
CREATE INDEX "runs_backfill_id_date_idx" ON "_inlet_app"."runs"("backfill_id", "date");

-- CreateIndex
CREATE INDEX "runs_finished_at_idx" ON "_inlet_app"."runs"("finished_at");

-- AddForeignKey
ALTER TABLE "_inlet_app"."runs" ADD CONSTRAINT "runs_backfill_id_fkey" FOREIGN KEY ("backfill_id") REFERENCES "_inlet_app"."backfills"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "_inlet_app"."run_logs" ADD CONSTRAINT "run_logs_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "_inlet_app"."runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "_inlet_app"."deployed_syncs" ADD CONSTRAINT "deployed_syncs_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "_inlet_app"."backfills" ADD CONSTRAINT "backfills_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
