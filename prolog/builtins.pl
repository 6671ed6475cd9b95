:- module(nelsp_builtins, [builtin/2]).
:- encoding(utf8).
:- use_module(notes).
:- use_module(terms).
:- use_module(store).

/** <module> The goals that are no literals
*/

%!  builtin(+Goal, +Mode) is nondet.
builtin(equal(A, B), _) :-
    unify_with_occurs_check(A, B).
builtin(thing(A), _-Kind) :-
    % What may be true of every thing keeps its variable.
    (   ( nonvar(A) ; Kind == possible ) -> true ; thing(A) ).
builtin(differ(A, B), _) :-
    rigid(A), rigid(B), A \== B,
    % 5 dollars may be 4 euros.
    \+ ( A = q(_, Dimension), B = q(_, Other), Dimension \== Other ).
builtin(order(Order, A, B), _) :-
    ground(A-B),
    A = q(X, Dimension),
    B = q(Y, Dimension),
    call(Order, X, Y).
builtin(calculate(Result, Operator, A, B), _) :-
    ground(A-B),
    calculate(Operator, A, B, Result),
    Result = q(Magnitude, _),
    rational(Magnitude, Numerator, Denominator),
    (   msb(abs(Numerator) + Denominator) < 10000
    ->  true
    ;   resource_error(number_size)
    ).
builtin(default, default-_).
builtin(unblocked(Generic, Terms), _) :-
    \+ ( ground(Terms), blocked(Generic, Terms) ).
builtin(actual(Terms), _) :-
    \+ ( member(Term, Terms), is_posited(Term) ).
% The rest are for what is possible.
builtin(calculate(Result, _, A, B), _-possible) :-
    % A thing without a name may be any number, so it also stands for what is calculated from it.
    (   var(Result) -> ground(A-B) ; true ),
    Result = a(_),
    ( Result = A ; Result = B ).
builtin(may(Terms, Tests), Mode) :-
    (   maplist(passes(Mode), Tests) -> true ; builtin(unmeasured(Terms), Mode) ).
builtin(unmeasured(Terms), _) :-
    \+ maplist(is_number, Terms).
builtin(may_differ(A, B), Mode) :-
    (   rigid(A), rigid(B) -> builtin(differ(A, B), Mode) ; A == B -> is_many(A) ; true ).
builtin(unnamed(A, B), _) :-
    \+ ( rigid(A), rigid(B) ).
builtin(mergeable(A, B), _) :-
    ground(A-B),
    A \== B,
    \+ ( rigid(A), rigid(B) ).
builtin(promised(Term), _) :-
    nonvar(Term),
    Term = s(_, _),
    sub_term(Part, Term),
    nonvar(Part),
    Part = s(N, _),
    N < 0,
    !.
builtin(nonvar(Term), _) :-
    nonvar(Term).
builtin(case(_, _, _, _), _).
builtin(if_full(_, _, _), _).
builtin(marked(_), _).
builtin(bridged, _).

passes(Mode, Test) :-
    builtin(Test, Mode).

% A dimension is an ordered list of Base-Power.
calculate(+, q(X, D), q(Y, D), q(Z, D)) :- Z is X + Y.
calculate(-, q(X, D), q(Y, D), q(Z, D)) :- Z is X - Y.
calculate(*, q(X, D), q(Y, E), q(Z, F)) :- Z is X * Y, combine(D, E, 1, F).
calculate(/, q(X, D), q(Y, E), q(Z, F)) :- Y =\= 0, Z is X rdiv Y, combine(D, E, -1, F).

combine(Left, Right, Sign, Dimension) :-
    findall(Base-Power, ( member(Base-P, Right), Power is Sign * P ), Signed),
    append(Left, Signed, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Base-Power, ( member(Base-Ps, Groups), sum_list(Ps, Power), Power =\= 0 ), Dimension).
