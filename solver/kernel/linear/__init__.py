"""The linear evaluation: named terms with tuned weights. It is quick, and rewards progress."""
