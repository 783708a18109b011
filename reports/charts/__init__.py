"""The theme, and the few forms of chart that the questions share. They take plain figures."""
