# Shared C types, and access to mapped arrays.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef extern from *:
    """
    #if defined(__GNUC__)
    /* Without the empty asm, GCC drops a function that only prefetches as having no effect. */
    #define g2g_prefetch(address) { __builtin_prefetch(address); __asm__ volatile(""); }
    #define g2g_lowest_bit(bits) __builtin_ctzll(bits)
    #else
    #define g2g_prefetch(address)
    static inline int g2g_lowest_bit(unsigned long long bits) {
        int place = 0;
        while (!(bits >> place & 1)) place++;
        return place;
    }
    #endif
    """
    void prefetch "g2g_prefetch" (const void* address) noexcept nogil
    int lowest_bit "g2g_lowest_bit" (uint64_t bits) noexcept nogil

# A letter's code in the model's alphabet.
ctypedef uint8_t Letter


cdef inline float rough_log(float value) noexcept nogil:
    """The natural log of a positive number to within 0.001, the same on every platform."""
    cdef uint32_t bits
    cdef float mantissa
    memcpy(&bits, &value, sizeof(bits))
    cdef float exponent = <int>(bits >> 23) - 127
    bits = bits & 0x7FFFFF | 0x3F800000
    memcpy(&mantissa, &bits, sizeof(bits))
    mantissa -= 1
    return <float>0.693147 * exponent + mantissa * (
        <float>0.98745 + mantissa * (<float>-0.40841 + mantissa * <float>0.11464)
    )


cdef inline const void* items(object array, size_t item_size, size_t* count) except? NULL:
    """Points into `array`, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef const void* first = view.buf
    cdef size_t size = view.len
    PyBuffer_Release(&view)
    if size % item_size:
        raise ValueError("an array ends in the middle of an item")
    count[0] = size // item_size
    return first


cdef inline const void* exactly(object array, size_t item_size, size_t count) except? NULL:
    cdef size_t found = 0
    cdef const void* first = items(array, item_size, &found)
    if found != count:
        raise ValueError(f"an array has {found} items where {count} belong")
    return first
