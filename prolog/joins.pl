:- module(nelsp_joins, [next_goal/5, is_hub/1, starts_at_hub/1]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(links).
:- use_module(store).
:- use_module(restrictions).
:- use_module(plans).

/** <module> Which goal of a conjunction to prove first

The order changes only the cost. A goal's cost is a guess at the number of its solutions. For most
that follows from which arguments are bound. Sizes are looked up only for a thing with many facts,
so "Which states are in America?" starts from the states, and not from all that is in America.
*/

%!  next_goal(+Mode, +Restrictions, +Goals, -Goal, -Others) is det.
next_goal(Mode, Only, [First|Goals], Goal, Others) :-
    cost(First, Cost),
    cheapest(Goals, cost, First, Cost, Best, Least, Rest),
    (   Least < 2
    ->  Goal = Best, Others = Rest
    ;   select(Goal, Rest, Later), is_scarce(Goal)
    ->  Others = [Best|Later]
    ;   Least < 4, \+ starts_at_hub(Best)
    ->  Goal = Best, Others = Rest
    ;   Measure = size(Mode, Only, Rest),
        measured(Measure, Best, Size),
        cheapest(Rest, Measure, Best, Size, Goal, _, Others)
    ).

% Few things are the largest of some kind, and most of those have no size to compare.
is_scarce(Goal) :-
    (   Goal = l(P, _, _, _) -> true ; Goal = provided(l(P, _, _, _)) ),
    computed(P),
    extent(P, Count),
    Count =< 3.

cheapest([], _, Best, Cost, Best, Cost, []).
cheapest([Goal|Goals], Measure, Best0, Cost0, Best, Least, [Passed|Rest]) :-
    (   Measure == cost -> cost(Goal, Cost) ; measured(Measure, Goal, Cost) ),
    (   Cost < Cost0
    ->  Passed = Best0,
        cheapest(Goals, Measure, Goal, Cost, Best, Least, Rest)
    ;   Passed = Goal,
        cheapest(Goals, Measure, Best0, Cost0, Best, Least, Rest)
    ).

% A thing has fewer facts than a number, and its kinds are the quickest to test.
cost(l(P, A, B, Rest), Cost) :-
    !,
    (   nonvar(A), A \= q(_, _)
    ->  (   B == 0 -> Cost = 0.95
        ;   nonvar(B), ground(A-B-Rest) -> ( climbs_to_hub(P, B) -> Cost = 3.1 ; Cost = 1 )
        ;   Rest == [] -> Cost = 2.2
        ;   Cost = 2
        )
    ;   ( nonvar(B), B \== 0, B \= q(_, _) ; member(C, Rest), nonvar(C), C \= q(_, _) )
    ->  ( nonvar(A) -> Cost = 1.5 ; Rest == [] -> Cost = 3 ; Cost = 2.1 )
    ;   ( nonvar(A) ; is_number(B) ; member(C, Rest), nonvar(C) ) -> Cost = 3.5
    ;   Cost = 4
    ).
cost(provided(Literal), Cost) :-
    !,
    cost(Literal, Plain),
    (   Plain < 4 -> Cost = 0.9 ; Cost = Plain ).
cost(given(Literal), Cost) :-
    !,
    cost(Literal, Derived),
    Cost is Derived - 0.25.
cost(unbridged(Literal), Cost) :-
    !,
    cost(given(Literal), Cost).
cost(equal(A, B), Cost) :-
    !,
    (   ( nonvar(A) ; nonvar(B) ) -> Cost = 0 ; Cost = 5 ).
cost(thing(A), Cost) :-
    !,
    (   nonvar(A) -> Cost = 0 ; Cost = 6 ).
cost(calculate(Result, _, A, B), Cost) :-
    !,
    (   ( ground(A-B) ; thing_code(Result, _) ) -> Cost = 0 ; Cost = 5 ).
cost(order(_, A, B), 0) :-
    ( thing_code(A, _) ; thing_code(B, _) ),  % it fails, as only numbers are in order
    !.
cost(exceeds(_, _, _), 7) :-
    !.
cost(tied(_, _, _, _), 7) :-
    !.
cost(Test, Cost) :-
    (   ground(Test) -> Cost = 0 ; Cost = 8 ).

% Whether a school is in Asia takes longer to see than whether it has an age.
climbs_to_hub(P, Term) :-
    noted(P, plan, _, transitive(_)),
    thing_code(Term, Thing),
    often(Thing, _, _),
    !.

% A comparison discards solutions before anything more is fetched about their things.
measured(size(Mode, Only, Goals), Goal, Size) :-
    size(Mode, Only, Goal, All),
    (   All > 100, Goal = l(_, _, _, _), member(Test, Goals), compares(Test, Value),
        placed(Goal, _, Term), Term == Value
    ->  Size is All / 10
    ;   Size = All
    ).

compares(order(_, A, B), Value) :-
    (   ground(A) -> Value = B ; ground(B), Value = A ),
    var(Value).
compares(may(_, [Test]), Value) :-
    compares(Test, Value).

size(Mode, Only, Goal, Size) :-
    cost(Goal, Cost),
    (   Cost > 4 -> Size is Cost * 10**12
    ;   Cost < 4
    ->  (   \+ starts_at_hub(Goal) -> Size = Cost
        ;   fan_out(Goal, Size) -> true
        ;   Cost < 3 -> Size = Cost
        ;   Size = 300  % rules may give many, as they give the cities of a land
        )
    ;   ( Goal = l(_, _, _, _) -> Literal = Goal ; arg(1, Goal, Literal) ),
        Literal = l(P, _, B, _),
        extent(P, Count),
        % Chains of rules may give far more of a relation.
        (   B == 0 -> Stated is 2 * Count + 1 ; Stated is 10 * Count + 1 ),
        (   Mode == default-proof, restrictions_on(Mode, Literal, Only, [_|_])
        ->  Factor = 2
        ;   spread(Mode, Factor)
        ),
        Size is Factor * Stated
    ).

% With no thing to start from, a search by generic statements tries every kind that leads to its
% own, and then every member of those.
spread(strict-proof, 1) :- !.
spread(strict-possible, 4) :- !.
spread(default-_, 100).

% A guess at the number of things of which the predicate is true.
extent(P, Count) :-
    (   recalled(extent(P), Count)
    ->  true
    ;   plan(strict-proof, P, _),
        findall(Size, ( premises(P, _, Goals, _), way_size(Goals, Size) ), Sizes),
        sum_list(Sizes, Count),
        keep(extent(P), Count)
    ).

way_size([by_index(_)], 20) :-
    !.
way_size(Goals, Size) :-
    findall(Count,
            ( member(Goal, Goals), literal_in(Goal, l(P, _, _, _)),
              fact_count(P, Count), Count > 0
            ),
            Counts),
    (   min_list(Counts, Size) -> true ; Size = 5 ).

literal_in(l(P, A, B, Rest), l(P, A, B, Rest)).
literal_in(given(Literal), Literal).
literal_in(if_placed(Literal), Literal).

%!  starts_at_hub(+Goal) is semidet.
starts_at_hub(l(_, A, B, Rest)) :-
    (   nonvar(A), A \= q(_, _) -> is_hub(A)
    ;   nonvar(B), B \= q(_, _) -> is_hub(B)
    ;   member(C, Rest), nonvar(C), C \= q(_, _) -> is_hub(C)
    ).

% Fails unless each thing in the goal has many facts that it restates.
fan_out(Goal, Size) :-
    arg(1, Goal, P),
    findall(Count,
            ( placed(Goal, Place, Term), thing_code(Term, _), most_facts(Term, P, Place, Count) ),
            Counts),
    min_list(Counts, Size),
    Size > 0.

%!  is_hub(+Term) is semidet.
%   Many facts have it in one position.
is_hub(Term) :-
    fetch_thing(Term),
    thing_code(Term, Thing),
    often(Thing, _, _),
    !.

% Roughly how many literals have the term in this position, or 0 if they are few.
most_facts(Term, P, Place, Count) :-
    fetch_thing(Term),
    thing_code(Term, Thing),
    Note = note(P, restated(Place), strict-proof),
    (   noted(P, restated(Place), _, Sources)
    ->  true
    ;   uncounted(findall(Source, restated(P, Place, 2, Source), Sources)),
        depend(Note, P, plan),
        note(Note, Sources)
    ),
    findall(Size,
            ( often(Thing, Position, Facts),
              memberchk(Position-Kind, Sources),
              ( Kind = transitive(_) -> Size is 300 + Facts * Facts // 16 ; Size = Facts )
            ),
            Sizes),
    max_list([0|Sizes], Count).

% The position of a fact that alone gives the predicate, and the kind of the plan that uses it.
restated(P, Place, Depth, Source) :-
    plan(strict-proof, P, Kind),
    premises(P, Head, [Goal], _),
    literal_in(Goal, Literal),
    is_general(Head),  % "Kell borders all that is in Ulm" says little of other borders
    is_general(Literal),
    placed(Head, Place, Term),
    placed(Literal, At, Same),
    Same == Term,
    arg(1, Literal, Q),
    (   Goal = given(_)
    ->  position_code(Q, At, Position),
        Source = Position-Kind
    ;   Depth > 0,
        Below is Depth - 1,
        restated(Q, At, Below, Source)
    ).
