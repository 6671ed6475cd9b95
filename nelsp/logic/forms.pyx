# cython: auto_pickle=False
"""Logical forms. forms.pyi documents them."""

cimport cython

from nelsp.logic.diagrams import Box
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable, quoted, show_formula, show_word
from nelsp.logic.pictures import svg
from nelsp.logic.printing import is_letter, printable
from nelsp.logic.quantities import Quantity


cdef extern from "Python.h":
    # Compiled code recurses on the C stack. These raise RecursionError before that overflows.
    int Py_EnterRecursiveCall(const char* where) except *
    void Py_LeaveRecursiveCall()


@cython.final
@cython.dataclasses.dataclass(frozen=True)
cdef class Edge:
    label: object
    target: object
    negated: object = False

    def __reduce__(self):
        return Edge, (self.label, self.target, self.negated)


@cython.final
@cython.dataclasses.dataclass(frozen=True)
cdef class Index:
    variables: object
    negations: object = 0

    def __reduce__(self):
        return Index, (self.variables, self.negations)


cdef class _Compared:
    """Keeps what is no field of the dataclass."""

    cdef object nameless


@cython.final
@cython.dataclasses.dataclass(frozen=True, eq=False)
cdef class Form(_Compared):
    variable: object
    edges: tuple = ()
    indices: object = ()
    negations: object = 0
    raised: object = 0
    place: object = cython.dataclasses.field(default=None, repr=False)

    def targets(self, label):
        cdef Edge edge
        return [edge.target for edge in self.edges if edge.label == label]

    def target(self, label):
        cdef Edge edge
        for edge in self.edges:
            if edge.label == label:
                return edge.target

    def concept(self, label="type"):
        cdef Edge edge
        for edge in reversed(self.edges):
            if edge.label == label and isinstance(edge.target, Symbol):
                return edge.target.name

    def has(self, *labels):
        cdef Edge edge
        for edge in self.edges:
            if edge.label in labels:
                return True
        return False

    def without(self, *labels):
        cdef Edge edge
        return self.with_edges(tuple([edge for edge in self.edges if edge.label not in labels]))

    def adding(self, *edges):
        return self.with_edges(self.edges + edges)

    def nodes(self):
        cdef Edge edge
        cdef list found = [], todo = [self]
        while todo:
            found.append(todo.pop())
            for edge in reversed((<Form>found[-1]).edges):
                if isinstance(edge.target, Form):
                    todo.append(edge.target)
        return iter(found)

    def map_targets(self, change):
        cdef Edge edge
        edges = [Edge(edge.label, change(edge.target), edge.negated) for edge in self.edges]
        return self.with_edges(tuple(edges))

    def map_nodes(self, change):
        cdef Edge edge
        edges = []
        Py_EnterRecursiveCall(" in a form")
        try:
            for edge in self.edges:
                if isinstance(edge.target, Form):
                    edge = Edge(edge.label, edge.target.map_nodes(change), edge.negated)
                edges.append(edge)
        finally:
            Py_LeaveRecursiveCall()
        return change(self.with_edges(tuple(edges)))

    def renamed(self, names):
        def rename(target):
            return names.get(target, target) if isinstance(target, Variable) else target

        def own(Form node):
            indices = [Index(tuple(map(rename, i.variables)), i.negations) for i in node.indices]
            edges, marks = node.map_targets(rename).edges, (node.negations, node.raised, node.place)
            return Form(rename(node.variable), edges, tuple(indices), *marks)

        return self.map_nodes(own)

    cdef Form with_edges(self, tuple edges):
        cdef Form form = Form.__new__(Form)
        form.variable, form.edges, form.indices = self.variable, edges, self.indices
        form.negations, form.raised, form.place = self.negations, self.raised, self.place
        return form

    cdef object without_names(self):
        """Its nodes in order, with their numbers for variables, and None for a node as a target."""
        cdef Form node
        cdef Edge edge
        if self.nameless is None:
            nodes, parts = list(self.nodes()), []
            numbers = {node.variable: n for n, node in enumerate(nodes)}
            for node in nodes:
                parts += (len(node.edges), len(node.indices), node.negations, node.raised)
                for edge in node.edges:
                    target = None if isinstance(edge.target, Form) else edge.target
                    target = numbers.get(target, target) if isinstance(target, Variable) else target
                    parts += (edge.label, edge.negated, target)
                for index in node.indices:
                    parts.append((index.negations, *[numbers.get(v, v) for v in index.variables]))
            self.nameless = tuple(parts)
        return self.nameless

    def __eq__(self, other):
        return isinstance(other, Form) and self.without_names() == (<Form>other).without_names()

    def __hash__(self):
        return hash(self.without_names())

    def __reduce__(self):
        marks = self.negations, self.raised, self.place
        return Form, (self.variable, self.edges, self.indices, *marks)

    def __str__(self):
        return show_form(self)

    def _repr_svg_(self):
        return svg(form_diagram(self))


Target = Form | Variable | Symbol | Constant | Entity | Quantity


def show_head(form):
    groups = ["-" * i.negations + " ".join([v.name for v in i.variables]) for i in form.indices]
    indices = f"[{', '.join(groups)}]" if groups else ""
    return f"{'^' * form.raised}{'-' * form.negations}{form.variable.name}{indices}"


def show_form(form):
    return show_node(form, {node.variable.name for node in form.nodes()})


cdef str show_node(Form form, set declared):
    Py_EnterRecursiveCall(" in a form")
    try:
        return " ".join([f"{show_head(form)}:", *[show_edge(e, declared) for e in form.edges]])
    finally:
        Py_LeaveRecursiveCall()


cdef str show_edge(Edge edge, set declared):
    target = edge.target
    if isinstance(target, Form):
        text = show_node(target, declared)
    elif isinstance(target, Symbol):
        name = target.name
        is_like_variable = edge.label != "type" and (name in declared or is_letter(name))
        text = quoted(name, "`") if is_like_variable else show_word(name)
    else:
        text = quoted(target.name, '"') if isinstance(target, Constant) else show_formula(target)
    return f"{show_word(edge.label)}({'-' * edge.negated}{text})"


def form_diagram(form):
    boxes = {node.variable: Box(show_head(node)) for node in form.nodes()}
    for node in form.nodes():
        box = boxes[node.variable]
        for edge in node.edges:
            target, sign, label = edge.target, "¬" * edge.negated, printable(edge.label)
            if isinstance(target, Form):
                box.children.append((sign + label, boxes[target.variable]))
            elif isinstance(target, Variable) and target in boxes:
                box.references.append((sign + label, boxes[target]))
            else:
                text = target.name if isinstance(target, (Symbol, Constant)) else str(target)
                text = f"“{text}”" if isinstance(target, Constant) else text
                box.children.append((label, Box(sign + text, round=False)))
    return boxes[form.variable]
