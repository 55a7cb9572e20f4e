"""How tables are read, however they were saved: as text, in a workbook or by WhatsApp."""
