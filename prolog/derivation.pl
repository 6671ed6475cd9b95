:- module(nelsp_derivation, [holds/2, by_way/2, solve/2, surplus/5, shallow/1]).
:- encoding(utf8).
:- use_module(session).
:- use_module(store).
:- use_module(plans).

/** <module> Backward chaining

In mode `strict` generic statements are left out; in mode `default` they apply, but for their
blocked instances. Tabling makes symmetric and transitive rules end.
*/

%!  holds(+Mode, ?Literal) is nondet.
holds(Mode, Literal) :-
    arg(1, Literal, P),
    plan(Mode, P, Kind),
    holds(Kind, Mode, Literal).

holds(facts, _, Literal) :-
    fact(Literal, _).
holds(ways, Mode, Literal) :-
    derived(Mode, Literal).
holds(wide, Mode, Literal) :-
    derived(Mode, Literal).
holds(transitive(_), Mode, l(P, A, B, Rest)) :-
    (   var(A)
    ->  derived(Mode, l(P, A, B, Rest))
    ;   derived(Mode, l(P, A, Reached, Rest)),
        Reached = B
    ).

:- table derived/2.

derived(Mode, Literal) :-
    arg(1, Literal, P),
    plan(Mode, P, Kind),
    (   Kind == wide
    ->  by_any_rule(Mode, Literal)
    ;   way(P, Mode, Literal)
    ;   Kind = transitive(Id),
        \+ nb_getval(nelsp_effort, direct(_)),
        by_one_more_step(Mode, Id, Literal)
    ).

by_any_rule(_, Literal) :-
    fact(Literal, _).
by_any_rule(Mode, Literal) :-
    arg(1, Literal, P),
    crowded(Mode, P, heads),
    prove(by_crowd(Literal), Mode).
by_any_rule(Mode, Literal) :-
    rule(Mode, Literal, Id, Values, Goals),
    solve(Mode, Goals),
    conclude(Mode, Literal, Id-Values).

%!  by_way(+Mode, ?Literal) is nondet.
%   Prove it by a way of its plan, and so in one step if it is transitive.
by_way(Mode, Literal) :-
    arg(1, Literal, P),
    way(P, Mode, Literal).

conclude(Mode, Literal, Reason) :-
    shallow(Literal),
    justify(Mode, Literal, Reason).

% Growing the chain at its free end takes one table, where the rule as written takes one a link.
by_one_more_step(Mode, Id, l(P, X, Z, [])) :-
    Before = l(P, X, Y, []),
    After = l(P, Y, Z, []),
    (   var(X), nonvar(Z)
    ->  derived(Mode, After), by_way(Mode, Before)
    ;   derived(Mode, Before), by_way(Mode, After)
    ),
    (   rule_with_id(Id, _, l(P, X, Z, []), Values, Goals),
        ( Goals = [Before, After] ; Goals = [After, Before] )
    ->  justify(Mode, l(P, X, Z, []), Id-Values)
    ).

% "Is Rex an animal?" does not try every kind of animal. It starts from what is said of Rex, and
% climbs to the wider kinds. This is for the predicates that crowds of rules conclude.
crowd_rule(Mode, Literal, Id, Values, Goals) :-
    Literal = l(P, A, B, _),
    include(is_thing, [A, B], Things),
    (   Things == []
    ->  ( Mode == default -> nb_setval(nelsp_cut_off, 1) ; true ),
        any_strict_rule(Literal, Id, Values, Goals)
    ;   member(Thing, Things),
        (   trait(Mode, Thing, Kind),
            Kind = l(_, _, 0, []),
            link(Mode, Kind, Id, Literal, Values, Goals)
        ;   said_of(Thing, P, Q),
            \+ crowded(strict, Q, bodies),
            Relation = l(Q, _, Second, _),
            link(Mode, Relation, Id, Literal, Values, Others),
            Second \== 0,
            Goals = [given(Relation)|Others]
        )
    ).

is_thing(Term) :-
    nonvar(Term),
    Term \== 0,
    Term \= q(_, _).

:- table trait/3.

trait(_, Thing, Literal) :-
    said_of(Thing, 0, P),
    Literal = l(P, Thing, _, _),
    fact(Literal, _).
trait(Mode, Thing, l(P, Thing, 0, [])) :-
    trait(Mode, Thing, Trait),
    tick,
    trigger(Mode, Trait, Id, l(P, Subject, Zero, []), Values, Others),
    Subject-Zero == Thing-0,
    P > 0,
    % Only kinds are tested on the way, as any other search could be long.
    forall(member(l(_, A, B, _), Others), A-B == Thing-0),
    among_traits(Others, Mode, Thing),
    justify(Mode, l(P, Thing, 0, []), Id-Values).

among_traits([], _, _).
among_traits([Goal|Goals], Mode, Thing) :-
    tick,
    (   Goal = l(_, _, _, _) -> trait(Mode, Thing, Trait), Trait = Goal ; solve(Mode, [Goal]) ),
    among_traits(Goals, Mode, Thing).

%!  shallow(+Literal) is semidet.
%   "Every person has a parent" would make ancestors for ever. Where they are cut off, the flag
%   `nelsp_cut_off` records that a failure proves nothing.
shallow(l(_, A, B, Rest)) :-
    (   integer(A), integer(B), Rest == []
    ->  true
    ;   member(Term, [A, B|Rest]),
        deeper_than(3, Term)
    ->  nb_setval(nelsp_cut_off, 1),
        fail
    ;   true
    ).

deeper_than(0, s(_, _)) :-
    !.
deeper_than(Depth, s(_, Terms)) :-
    Below is Depth - 1,
    member(Term, Terms),
    deeper_than(Below, Term).

%!  solve(+Mode, +Goals) is nondet.
%   Prove all the goals, each time taking the one that is most bound.
solve(_, []).
solve(Mode, [First|Others]) :-
    tick,
    (   Others == []
    ->  Goal = First, Rest = []
    ;   cost(First, Cost),
        cheapest(Others, First, Cost, Goal, Rest)
    ),
    prove(Goal, Mode),
    solve(Mode, Rest).

cheapest([], Best, _, Best, []).
cheapest([Goal|Goals], Best0, Cost0, Best, [Passed|Rest]) :-
    cost(Goal, Cost),
    (   Cost < Cost0
    ->  Passed = Best0,
        cheapest(Goals, Goal, Cost, Best, Rest)
    ;   Passed = Goal,
        cheapest(Goals, Best0, Cost0, Best, Rest)
    ).

is_cheaper(One, Other) :-
    cost(One, Less),
    cost(Other, More),
    Less < More.

cost(l(_, A, B, Rest), Cost) :-
    !,
    (   nonvar(A) -> ( nonvar(B), ground(A-B-Rest) -> Cost = 1 ; Cost = 2 )
    ;   ( nonvar(B), B \== 0 ; Rest = [C|_], nonvar(C) ) -> Cost = 3
    ;   Cost = 4
    ).
cost(given(Literal), Cost) :-
    !,
    cost(Literal, Derived),
    Cost is Derived - 0.5.
cost(equal(A, B), Cost) :-
    !,
    (   ( nonvar(A) ; nonvar(B) ) -> Cost = 0 ; Cost = 5 ).
cost(thing(A), Cost) :-
    !,
    (   nonvar(A) -> Cost = 0 ; Cost = 6 ).
cost(calculate(_, _, A, B), Cost) :-
    !,
    (   ground(A-B) -> Cost = 0 ; Cost = 5 ).
cost(exceeds(_, _, _), 7) :-
    !.
cost(Test, Cost) :-
    (   ground(Test) -> Cost = 0 ; Cost = 8 ).

prove(l(P, A, B, Rest), Mode) :-
    holds(Mode, l(P, A, B, Rest)).
prove(given(Literal), _) :-
    fact(Literal, _).
prove(by_crowd(Literal), Mode) :-
    nb_getval(nelsp_effort, thorough(_)),
    crowd_rule(Mode, Literal, Id, Values, Goals),
    solve(Mode, Goals),
    conclude(Mode, Literal, Id-Values).
prove(equal(A, A), _).
prove(thing(A), _) :-
    (   nonvar(A) -> true ; thing(A) ).
prove(differ(A, B), _) :-
    rigid(A), rigid(B), A \== B,
    % 5 dollars may be 4 euros.
    \+ ( A = q(_, Dimension), B = q(_, Other), Dimension \== Other ).
prove(may_differ(A, B), _) :-
    A \== B,
    \+ ( rigid(A), rigid(B) ).
prove(order(Order, A, B), _) :-
    ground(A-B),
    A = q(X, Dimension),
    B = q(Y, Dimension),
    call(Order, X, Y).
prove(unmeasured(A, B), _) :-
    A \== B,
    \+ ( A = q(_, _), B = q(_, _) ).
prove(calculate(Result, Operator, A, B), _) :-
    ground(A-B),
    calculate(Operator, A, B, Result),
    Result = q(Magnitude, _),
    rational(Magnitude, Numerator, Denominator),
    (   msb(abs(Numerator) + Denominator) < 10000
    ->  true
    ;   resource_error(number_size)
    ).
prove(default, default).
prove(unblocked(Generic, Terms), _) :-
    \+ blocked(Generic, Terms).
prove(exceeds(Bound, Slack, Member), Mode) :-
    surplus(Mode, Bound, Slack, Member, _).

rigid(Term) :-
    nonvar(Term),
    ( integer(Term) -> true ; Term = q(_, _) ).

%!  surplus(+Mode, +Bound, +Slack, +Member, -Members) is semidet.
%   Members are just enough named instances of the literal Member to outnumber Bound + Slack.
surplus(Mode, q(Bound, []), Slack, Member, Members) :-
    findall(Member, ( holds(Mode, Member), arg(2, Member, Thing), rigid(Thing) ), Found),
    sort(Found, All),
    length(All, Count),
    Needed is max(0, floor(Bound + Slack) + 1),
    Count >= Needed,
    length(Members, Needed),
    append(Members, _, All).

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
