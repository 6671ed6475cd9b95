cpdef str show_formula(expression, name_of=*)
cpdef str quoted(str text, str quote)
cpdef str unquoted(str text)
