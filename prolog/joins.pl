:- module(nelsp_joins, [next_goal/3]).
:- encoding(utf8).
:- use_module(terms).
:- use_module(store).
:- use_module(index).

/** <module> Which goal of a conjunction to prove first

The order changes only the cost. A goal's cost is a guess at the number of its solutions. For most
that follows from which arguments are bound. Sizes are looked up only for a thing with many facts,
so "Which states are in America?" starts from the states, and not from all that is in America.
*/

%!  next_goal(+Goals, -Goal, -Others) is det.
next_goal([First|Goals], Goal, Others) :-
    cost(First, Cost),
    cheapest(Goals, cost, First, Cost, Best, Least, Rest),
    (   ( Least < 2 ; Least < 4, \+ fan_out(Best, _) )
    ->  Goal = Best, Others = Rest
    ;   size(Best, Size),
        cheapest(Rest, size, Best, Size, Goal, _, Others)
    ).

cheapest([], _, Best, Cost, Best, Cost, []).
cheapest([Goal|Goals], Measure, Best0, Cost0, Best, Least, [Passed|Rest]) :-
    (   Measure == cost -> cost(Goal, Cost) ; size(Goal, Cost) ),
    (   Cost < Cost0
    ->  Passed = Best0,
        cheapest(Goals, Measure, Goal, Cost, Best, Least, Rest)
    ;   Passed = Goal,
        cheapest(Goals, Measure, Best0, Cost0, Best, Least, Rest)
    ).

% A thing has fewer facts than a number.
cost(l(_, A, B, Rest), Cost) :-
    !,
    (   nonvar(A), A \= q(_, _)
    ->  ( nonvar(B), ground(A-B-Rest) -> Cost = 1 ; Rest == [] -> Cost = 2.2 ; Cost = 2 )
    ;   ( nonvar(B), B \== 0, B \= q(_, _) ; member(C, Rest), nonvar(C), C \= q(_, _) )
    ->  ( nonvar(A) -> Cost = 1.5 ; Rest == [] -> Cost = 3 ; Cost = 2.1 )
    ;   ( nonvar(A) ; is_number(B) ) -> Cost = 3.5
    ;   Cost = 4
    ).
cost(provided(Literal), Cost) :-
    !,
    cost(Literal, Plain),
    (   Plain < 4 -> Cost = 1.5 ; Cost = Plain ).
cost(given(Literal), Cost) :-
    !,
    cost(Literal, Derived),
    Cost is Derived - 0.25.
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
cost(tied(_, _, _, _), 7) :-
    !.
cost(Test, Cost) :-
    (   ground(Test) -> Cost = 0 ; Cost = 8 ).

size(Goal, Size) :-
    cost(Goal, Cost),
    (   Cost > 4 -> Size is Cost * 10**12
    ;   Cost < 4 -> ( fan_out(Goal, Size) -> true ; Size = Cost )
    ;   ( Goal = l(P, _, B, _) -> true ; arg(1, Goal, l(P, _, B, _)) ),
        fact_count(P, Count),
        % Other predicates may give far more of a relation than its own facts do.
        (   B == 0 -> Factor = 2 ; Factor = 50 ),
        (   is_wide(P, heads) -> Size is Factor * (Count + 200) ; Size is Factor * (Count + 5) )
    ).

% Fails unless each thing in the goal has many facts that lead to it. Those may lead to more.
fan_out(Goal, Size) :-
    Goal = l(P, A, B, _),
    (   nonvar(A), A \= q(_, _) -> is_hub(A) ; nonvar(B), B \= q(_, _) -> is_hub(B) ; true ),
    findall(Count,
            ( placed(Goal, Place, Term), thing_code(Term, _), most_facts(Term, P, Place, Count) ),
            Counts),
    min_list(Counts, Least),
    Least > 0,
    Size is Least + Least * Least // 16.
