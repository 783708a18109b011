"""The hot code: plain Python over flat buffers, which Numba can compile unchanged.

Both engines must give the same answers, so a `@inlined` function uses signed integers only, keeps
every intermediate value below 2**63 and allocates nothing.
"""
