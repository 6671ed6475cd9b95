:- module(nelsp_restrictions,
          [restricted/3, are_met/1, restrictions_on/4, restrictions_of_link/6]).
:- encoding(utf8).
:- use_module(terms).
:- use_module(index).

/** <module> Variables that need not range over every Skolem term

"Which oceans are there?" asks for names. So it has no use for the ocean that each whale lives in,
and need not look for whales. A search carries a list of `Variable-Restriction`, which fails the
head of a rule before its body is tried. This only saves work, as whoever adds a restriction would
discard those solutions anyway. So one may be left out at any point.

  - `constant` admits no Skolem term, and `actual` none that is there by a generic statement.
  - `either(Restriction, Level, Predicate)` also admits those that can be its second argument.
*/

%!  restricted(+Terms, +Restriction, -Restrictions) is det.
restricted([], _, []).
restricted([Term|Terms], Restriction, [Term-Restriction|Others]) :-
    restricted(Terms, Restriction, Others).

%!  are_met(+Restrictions) is semidet.
are_met([]).
are_met([Term-Restriction|Others]) :-
    (   nonvar(Term), Term = s(_, _) -> admits(Restriction, Term) ; true ),
    are_met(Others).

admits(actual, Term) :-
    \+ is_posited(Term).
admits(either(Restriction, Level, P), Term) :-
    (   admits(Restriction, Term) -> true ; can_stand(Level, Term, P, 2) ).

%!  restrictions_on(+Mode, +Literal, +Restrictions, -Own) is det.
%   Each restriction takes a table of its own. That does not pay in a strict search from a thing.
restrictions_on(strict-_, l(_, A, B, _), _, []) :-
    ( nonvar(A) ; nonvar(B), B \== 0 ),
    !.
restrictions_on(_, l(_, A, B, _), Restrictions, Own) :-
    (   restriction(A, Restrictions, First) -> Own = [A-First|Rest] ; Own = Rest ),
    (   restriction(B, Restrictions, Second) -> Rest = [B-Second] ; Rest = [] ).

restriction(Term, Restrictions, Restriction) :-
    var(Term),
    member(Variable-Restriction, Restrictions),
    Variable == Term,
    !.

%!  restrictions_of_link(+Level, +Predicate, +Start, +Restrictions, -Link, -Own) is det.
%   For a transitive predicate. What is no value of Start may lead to one, if anything can be in it.
restrictions_of_link(Level, P, Start, Restrictions, Link, Own) :-
    (   restriction(Start, Restrictions, Restriction)
    ->  (   Restriction = either(_, Level, P) -> Own = [Link-Restriction]
        ;   Restriction = either(_, _, _) -> Own = []
        ;   Own = [Link-either(Restriction, Level, P)]
        )
    ;   Own = []
    ).
