-- CreateEnum
CREATE TYPE "_inlet_app"."run_status" AS ENUM ('running', 'succeeded', 'failed', 'cancelled');

-- CreateTable
CREATE TABLE "_inlet_app"."sources" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "yaml" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sources_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "_inlet_app"."source_versions" (
    "source_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "yaml" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "source_versions_pkey" PRIMARY KEY ("source_id","version")
);

-- CreateTable
CREATE TABLE "_inlet_app"."secrets" (
    "source_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ciphertext" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "secrets_pkey" PRIMARY KEY ("source_id","name")
);

-- CreateTable
CREATE TABLE "_inlet_app"."runs" (
    "id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "sync" TEXT NOT NULL,
    "status" "_inlet_app"."run_status" NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),
    "owner" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "progress" JSON,
    "summary" JSON,
    "problem" JSON,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "sources_name_key" ON "_inlet_app"."sources"("name");

-- CreateIndex
CREATE INDEX "runs_source_id_sync_started_at_idx" ON "_inlet_app"."runs"("source_id", "sync", "started_at" DESC);

-- CreateIndex
CREATE INDEX "runs_started_at_idx" ON "_inlet_app"."runs"("started_at" DESC);

-- CreateIndex
CREATE INDEX "runs_status_idx" ON "_inlet_app"."runs"("status");

-- AddForeignKey
ALTER TABLE "_inlet_app"."source_versions" ADD CONSTRAINT "source_versions_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "_inlet_app"."secrets" ADD CONSTRAINT "secrets_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "_inlet_app"."runs" ADD CONSTRAINT "runs_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
