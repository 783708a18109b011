"""From DataFrames to statistics, charts, the page and the export."""
