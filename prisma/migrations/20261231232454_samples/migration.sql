-- CreateTable
CREATE TABLE "_inlet_app"."samples" (
    "id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "sync" TEXT NOT NULL,
    "call" TEXT NOT NULL,
    "file_name" TEXT NOT NULL,
    "content_type" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,
    "in_use" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "samples_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "samples_source_id_sync_call_key" ON "_inlet_app"."samples"("source_id", "sync", "call");

-- AddForeignKey
ALTER TABLE "_inlet_app"."samples" ADD CONSTRAINT "samples_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
