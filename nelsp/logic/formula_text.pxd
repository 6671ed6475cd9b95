cpdef str show_formula(expression, name_of=*)
