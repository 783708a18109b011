"""The files that users bring and take away: seed lists, own deals and the export."""
