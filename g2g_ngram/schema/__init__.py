"""The facts that Python and the kernels share, each in one table.

The build turns these modules into core/schema.pxd, so they import nothing else of the package.
"""
