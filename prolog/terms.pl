:- module(nelsp_terms,
          [ rigid/1, is_number/1, is_many/1, weight/2, number_of/2, placed/3, thing_code/2,
            number_code/2, position_code/3, abstracted/2, too_deep/1, touch/1, congruent/2,
            asked_as/2, variant/2, is_posited/1
          ]).
:- encoding(utf8).
:- use_module(notes).

/** <module> Terms and literals

There is no text: Python numbers predicates and constants.

  - A term is an integer (a named thing, distinct from all others), `q(Magnitude, Dimension)`,
    `a(N)` (a thing without a name) or `s(N, Terms)` (a Skolem term).
  - `s(N, [Size|Terms])` with a negative N stands for all the members that a count promises.
  - A literal is `l(Predicate, First, Second, Rest)`, padded with 0. The predicate of a negative
    literal is negative. Predicate 0 is a contradiction. Predicate 1 says that two terms are one
    thing, and predicate 2 that they are compared as numbers.
*/

:- meta_predicate congruent(1, +).

rigid(Term) :-
    nonvar(Term),
    ( integer(Term) -> true ; Term = q(_, _) ).

is_number(Term) :-
    nonvar(Term),
    Term = q(_, _).

%!  weight(+Term, -Weight) is det.
%   For how many things it may stand.
weight(Term, Weight) :-
    must_be_acyclic(Term),
    (   var(Term) -> Weight = inf
    ;   Term = s(N, [Size|Terms]), N < 0
    ->  (   is_number(Size), \+ ( member(Other, Terms), is_many(Other) )
        ->  arg(1, Size, Weight)
        ;   Weight = inf
        )
    ;   Term = s(_, Terms), member(Other, Terms), is_many(Other) -> Weight = inf
    ;   Weight = 1
    ).

is_many(Term) :-
    weight(Term, Weight),
    Weight \== 1.

%!  is_posited(?Term) is semidet.
%   It is there only by a generic statement: see new_function in symbols.py.
is_posited(Term) :-
    nonvar(Term),
    Term = s(Function, Terms),
    must_be_acyclic(Term),
    (   integer(Function), Function > 0, Function /\ 1 =:= 1
    ->  true
    ;   is_list(Terms), member(Inner, Terms), is_posited(Inner)
    ).

% A walk down a cyclic term would not end. The error has the task run again with the occurs check.
must_be_acyclic(Term) :-
    (   acyclic_term(Term) -> true ; throw(error(type_error(acyclic_term, Term), _)) ).

number_of(a(Thing), Thing) :- !.
number_of(Thing, Thing) :- integer(Thing), Thing =\= 0.

%!  placed(+Literal, -Place, -Term) is nondet.
%   Place is 1, 2, or 3 for any later argument.
placed(l(_, A, B, Rest), Place, Term) :-
    (   Place = 1, Term = A
    ;   Place = 2, Term = B
    ;   nonvar(Rest), Place = 3, member(Term, Rest)
    ),
    Term \== 0.

% The codes of the rule index: see links.py.
thing_code(Term, Code) :-
    nonvar(Term),
    (   Term = s(N, _) -> Code is 4 * N + 2 ; number_of(Term, N), Code is 4 * N + 1 ).

number_code(Term, Code) :-
    nonvar(Term),
    Term = q(N, []),
    integer(N),
    between(0, 99 999 999, N),
    Code is 4 * N + 35.

position_code(P, Place, Code) :-
    Code is 16 * P + 4 * Place.

%!  too_deep(+Literal) is semidet.
%   "Every person has a parent" would make ancestors for ever.
too_deep(l(_, A, B, Rest)) :-
    \+ ( integer(A), integer(B), Rest == [] ),
    member(Term, [A, B|Rest]),
    cut(3, Term, Short),
    Short \== Term,
    !.

%!  abstracted(+Literal, -General) is semidet.
%   With a variable for what is nested too deep, so that it stands for all the deeper literals too.
abstracted(l(P, A, B, Rest), l(P, C, D, Others)) :-
    (   integer(A), integer(B), Rest == []
    ->  C = A, D = B, Others = []
    ;   acyclic_term(A-B-Rest),
        cut(3, A, C),
        cut(3, B, D),
        (   var(Rest) -> Others = Rest ; maplist(cut(3), Rest, Others) )
    ).

cut(Depth, Term, Short) :-
    (   ( var(Term) ; Term \= s(_, _) ) -> Short = Term
    ;   Depth =:= 0 -> true
    ;   Term = s(N, Terms),
        Below is Depth - 1,
        maplist(cut(Below), Terms, Shorter),
        Short = s(N, Shorter)
    ).

%!  touch(?Term) is det.
%   Note that the search has used the term, so that it is asked afterwards what else it may be.
%   That asking goes on only to things without names, or it would spread through the whole theory.
touch(Term) :-
    (   ( \+ ground(Term) ; Term == 0 ; Term = q(_, _) ; Term = a(2) ; recalled(touched(Term), _) )
    ->  true
    ;   integer(Term), recalled(testing, true)
    ->  true
    ;   keep(touched(Term), true),
        assertz(untested(Term))
    ).

%!  congruent(:Goal, ?Literal) is nondet.
%   Call the goal on the literal, with each term free to be any that it may be. A number may be
%   the value of a thing without a name, so beside a thing it is matched only afterwards.
congruent(Goal, Literal) :-
    abstracted(Literal, l(P, A0, B0, Rest0)),
    Literal = l(P, A, B, Rest),
    (   has_thing(A0, B0, Rest0)
    ->  inward(A0, A1),
        inward(B0, B1),
        (   var(Rest0) -> true ; maplist(inward, Rest0, Rest1) )
    ;   maplist(unless_open, [A0, B0|Rest0], [A1, B1|Rest1])
    ),
    call(Goal, l(P, A1, B1, Rest1)),
    outward(A0, A1, A),
    outward(B0, B1, B),
    (   var(Rest0) -> maplist(outward(_), Rest1, Rest) ; maplist(outward, Rest0, Rest1, Rest) ).

%!  asked_as(+Literal, -Pattern) is nondet.
%   Each literal on which congruent/2 would call its goal.
asked_as(Literal, l(P, A, B, Rest)) :-
    abstracted(Literal, l(P, A0, B0, Rest0)),
    (   has_thing(A0, B0, Rest0)
    ->  maplist(inward, [A0, B0|Rest0], [A, B|Rest])
    ;   maplist(unless_open, [A0, B0|Rest0], [A, B|Rest])
    ).

has_thing(A, B, Rest) :-
    ( thing_code(A, _) ; thing_code(B, _) ; var(Rest) ; member(C, Rest), thing_code(C, _) ),
    !.

% With no thing to start from, the search starts from the number, and from what may be that number.
unless_open(Term, Asked) :-
    (   var(Term) -> true ; touch_number(Term), alike(Term, Asked) ).

touch_number(Term) :-
    (   number_code(Term, _), \+ recalled(touched(Term), _)
    ->  keep(touched(Term), true),
        assertz(untested(Term))
    ;   true
    ).

inward(Term, Asked) :-
    (   ( var(Term) ; Term = q(_, _) ) -> true
    ;   Term == 0 -> Asked = 0
    ;   \+ ground(Term) -> copy_term(Term, Asked)
    ;   touch(Term),
        ( Asked = Term ; may_be(Term, Asked), Asked \= q(_, _) )
    ).

outward(Given, Found, Term) :-
    (   Given == Found -> Term = Found
    ;   integer(Found), \+ may_be(Found, _) -> Term = Found
    ;   ( integer(Found) -> true ; touch(Found) ),
        alike(Found, Term)
    ).

alike(Term, Term).
alike(Term, Other) :-
    ground(Term),
    may_be(Term, Other).

%!  variant(+Literal, -Variant) is multi.
%   The literal, and the same of the things that its terms may be. A number is not replaced.
variant(l(P, A, B, Rest), l(P, C, D, Others)) :-
    maplist(replaced, [A, B|Rest], [C, D|Others]).

replaced(Term, Other) :-
    (   is_number(Term) -> Other = Term ; touch(Term), alike(Term, Other) ).
