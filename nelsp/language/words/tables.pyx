"""Binary search in the bytes of a sorted table. See tables.pyi."""

from libc.string cimport memchr, memcmp


def rows(bytes table not None, *key):
    cdef bytes wanted = "\t".join(key).encode("utf-8", "replace")
    cdef const char* text = table
    cdef Py_ssize_t size = len(table), low = 0, high = size, start, end
    while low < high:  # Both are at the start of a line.
        start = (low + high) // 2
        while start > low and text[start - 1] != b"\n":
            start -= 1
        end = line_end(text, start, size)
        if is_before(text + start, end - start, wanted, len(wanted)):
            low = end + 1
        else:
            high = start
    found = []
    while low + len(wanted) <= size and memcmp(text + low, <const char*>wanted, len(wanted)) == 0:
        end = line_end(text, low, size)
        columns = text[low:end].decode("utf-8").rstrip("\r").split("\t")
        if tuple(columns[: len(key)]) != key or low == size:
            break
        found.append(columns[len(key) :])
        low = end + 1
    return found


cdef Py_ssize_t line_end(const char* text, Py_ssize_t start, Py_ssize_t size) noexcept:
    cdef const char* end = <const char*>memchr(text + start, ord("\n"), size - start)
    return end - text if end else size


cdef bint is_before(const char* one, Py_ssize_t size, const char* other, Py_ssize_t other_size) noexcept:
    cdef int order = memcmp(one, other, min(size, other_size))
    return order < 0 or (order == 0 and size < other_size)
