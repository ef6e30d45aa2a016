-- Uncompressed, so that reading a slice of a file does not unpack all that comes before it.
ALTER TABLE "Attachment" ALTER COLUMN "data" SET STORAGE EXTERNAL;
