-- CreateTable
CREATE TABLE "_inlet_app"."drafts" (
    "source_id" TEXT NOT NULL,
    "ciphertext" TEXT NOT NULL,
    "base" INTEGER NOT NULL,
    "writer" TEXT NOT NULL,
    "turn" INTEGER NOT NULL,

    CONSTRAINT "drafts_pkey" PRIMARY KEY ("source_id")
);

-- AddForeignKey
ALTER TABLE "_inlet_app"."drafts" ADD CONSTRAINT "drafts_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "_inlet_app"."sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
