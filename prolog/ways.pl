:- module(nelsp_ways, [way/4, compile_ways/3]).
:- encoding(utf8).
:- use_module(terms).
:- use_module(links).
:- use_module(store).
:- use_module(index).

/** <module> The ways of a plan, as clauses

A way is `way(Head, Goals, Reasons)`. Many predicates may say that a thing is in a place, and each
thing can stand in just a few of them. So where there are many ways, they are picked by the
positions that the things of a goal can have.
*/

:- thread_local
    way/4,          % Predicate, Mode, restrictions, Head; each is a clause that proves the Head
    fact_way/5,     % The keys of the positions of its two things, Predicate, Mode, Head
    way_guards/6,   % Predicate, Mode, Head, the positions that each of its two things needs, a Key
    guarded_way/5.  % That Key, then as way/4

%!  compile_ways(+Predicate, +Mode, +Ways) is det.
%   They replace those that it had.
compile_ways(P, Mode, Ways) :-
    retractall(way(P, Mode, _, _)),
    retractall(fact_way(_, _, P, Mode, _)),
    forall(retract(way_guards(P, Mode, _, _, _, Key)), retractall(guarded_way(Key, P, Mode, _, _))),
    partition(fact_keys_exist, Ways, Restated, Others),
    (   Restated = [_, _, _, _, _, _|_]
    ->  assertz((way(P, Mode, _, Head) :- by_fact(P, Mode, Head))),
        maplist(add_fact_way(P, Mode), Restated),
        add_ways(P, Mode, Others)
    ;   add_ways(P, Mode, Ways)
    ).

add_ways(P, Mode, Ways) :-
    (   Ways = [_, _, _, _, _, _|_], abs(P) > 2, \+ unlinked(P)
    ->  assertz((way(P, Mode, Only, Head) :- by_guards(P, Mode, Only, Head))),
        forall(nth1(Number, Ways, Way), add_guarded_way(P, Mode, Number, Way))
    ;   maplist(add_way(P, Mode), Ways)
    ).

add_way(P, Mode, way(Head, Goals, Reasons)) :-
    compiled(Head, Goals, Reasons, Mode, Only, Body),
    assertz((way(P, Mode, Only, Head) :- nelsp_derivation:Body)).

add_fact_way(P, Mode, Way) :-
    Way = way(Head, Goals, Reasons),
    fact_keys(Way, First, Second),
    compiled(Head, Goals, Reasons, Mode, [], Body),
    assertz((fact_way(First, Second, P, Mode, Head) :- nelsp_derivation:Body)).

fact_keys_exist(Way) :-
    fact_keys(Way, _, _).

% For a way that only restates a fact about the same things.
fact_keys(way(l(P, A, B, _), [given(Fact)], _), First, Second) :-
    fact_key(P, A, Fact, First),
    (   B == 0 -> Second = 0 ; fact_key(P, B, Fact, Second) ).

fact_key(P, Variable, Fact, Key) :-
    var(Variable),
    placed(Fact, Place, Term),
    Term == Variable,
    !,
    arg(1, Fact, Q),
    position_code(Q, Place, Position),
    link_key(Position, P, Key).

add_guarded_way(P, Mode, Number, way(Head, Goals, Reasons)) :-
    link_key(P, Number, Key),
    (   Reasons = [Given-_|_] -> Needed = [Given|Goals] ; Needed = Goals ),
    Head = l(_, A, B, _),
    guards(A, P, Needed, First),
    guards(B, P, Needed, Second),
    assertz(way_guards(P, Mode, Head, First, Second, Key)),
    compiled(Head, Goals, Reasons, Mode, Only, Body),
    assertz((guarded_way(Key, P, Mode, Only, Head) :- nelsp_derivation:Body)).

% A role is no guard, as a thing may fill one in either of two positions.
guards(Term, P, Goals, Positions) :-
    findall(Position,
            ( var(Term),
              member(Goal, Goals),
              ( Goal = l(Q, _, _, _) -> Literal = Goal ; wraps(Goal, Literal), arg(1, Literal, Q) ),
              Q =\= P, abs(Q) > 2, \+ role(Q), \+ unlinked(Q),
              placed(Literal, Place, Same),
              Same == Term,
              position_code(Q, Place, Position)
            ),
            Positions).

wraps(given(Literal), Literal).
wraps(by_index(Literal), Literal).
wraps(if_placed(Literal), Literal).

% Most ways have one or two goals, and need no search for the cheapest.
compiled(l(_, A, B, _), Goals, Reasons, Mode, Only, (Test, Proof, tick, Conclusion)) :-
    (   ( compound(A) ; compound(B) ) -> Test = are_met(Only) ; Test = true ),
    (   Goals = [Goal]
    ->  proof(Goal, Mode, Only, Proof)
    ;   Goals = [One, Two]
    ->  proof(One, Mode, Only, First),
        proof(Two, Mode, Only, Second),
        Proof = ( next_goal(Mode, Only, [One, Two], Next, _),
                  ( Next == One -> First, tick, Second ; Second, tick, First )
                )
    ;   Proof = solve(Mode, Only, Goals)
    ),
    (   Mode = _-proof -> foldl(conclusion(Mode), Reasons, true, Conclusion) ; Conclusion = true ).

proof(l(P, A, B, Rest), Mode, Only, holds(Mode, Only, l(P, A, B, Rest))) :- !.
proof(given(Literal), _, _, fact(Literal, _)) :- !.
proof(Goal, Mode, Only, prove(Goal, Mode, Only)).

conclusion(Mode, Literal-Reason, Before, (Before, conclude(Mode, Literal, Reason))).

by_fact(P, Mode, Literal) :-
    Literal = l(_, A, B, _),
    (   few_positions(A, Positions) -> Key = First
    ;   few_positions(B, Positions) -> Key = Second
    ;   true
    ),
    (   var(Positions) -> true ; member(Position, Positions), link_key(Position, P, Key) ),
    fact_way(First, Second, P, Mode, Literal).

by_guards(P, Mode, Only, Literal) :-
    (   standing(Mode, Literal, Place, Tries)
    ->  findall(Key,
                ( way_guards(P, Mode, Literal, First, Second, Key),
                  (   Place == 1 -> all_within(First, Tries) ; all_within(Second, Tries) )
                ),
                Keys),
        member(Key, Keys)
    ;   way_guards(P, Mode, _, _, _, Key)
    ),
    guarded_way(Key, P, Mode, Only, Literal).

all_within([], _).
all_within([Position|Positions], Tries) :-
    is_within(Tries, Position),
    all_within(Positions, Tries).

is_within([Trie|Tries], Position) :-
    (   trie_lookup(Trie, Position, _) -> true ; is_within(Tries, Position) ).
