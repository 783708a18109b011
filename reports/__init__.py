"""From DataFrames to a report: `questions` answers each in sections, which `render` writes out."""
