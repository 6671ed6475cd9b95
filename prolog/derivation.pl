:- module(nelsp_derivation,
          [ holds/2, by_way/2, solve/2, solve/3, conclude/3, surplus/5, members/3, any_rule/5,
            is_large/1
          ]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(store).
:- use_module(index).
:- use_module(restrictions).
:- use_module(ways).
:- use_module(plans).
:- use_module(joins).
:- use_module(builtins).

/** <module> Backward chaining

Tabling makes symmetric and transitive rules end. A search for proofs records its reasons. A search
for what is possible takes every case of each disjunction at once, and lets things that may be one
stand for each other. So what it does not find is false in some model, if there is a model at all.
*/

%!  holds(+Mode, ?Literal) is nondet.
holds(Mode, Literal) :-
    holds(Mode, [], Literal).

% `Only` lists the restrictions on variables, here and below: see nelsp_restrictions.
holds(Mode, Only, Literal) :-
    arg(1, Literal, P),
    plan(Mode, P, Kind),
    (   Mode = _-proof
    ->  by_plan(Kind, Mode, Only, Literal)
    ;   Kind == dead -> fail
    ;   may_be(_, _) -> abstracted(Literal, General), alike(Kind, Mode, General), Literal = General
    ;   Literal = l(_, A, B, Rest), Rest == [], \+ compound(A), \+ compound(B)
    ->  touch_named(A), touch_named(B),  % the commonest case, without the rest of congruent/2
        by_plan(Kind, Mode, Only, Literal),
        touch_unnamed(A), touch_unnamed(B)
    ;   congruent(by_plan(Kind, Mode, []), Literal)
    ).

touch_named(Term) :-
    (   ( var(Term) ; Term == 0 ; recalled(touched(Term), _) ) -> true ; touch(Term) ).

touch_unnamed(Term) :-
    (   compound(Term) -> touch(Term) ; true ).

% The table keeps a literal from being found once for each choice of terms.
:- table alike/3.

alike(Kind, Mode, Literal) :-
    congruent(by_plan(Kind, Mode, []), Literal).

by_plan(facts, Mode, _, Literal) :-
    % Each sentence with a year states its bounds again, and a table gives them just once.
    (   arg(2, Literal, First), is_number(First) -> derived(Mode, [], Literal) ; fact(Literal, _) ).
by_plan(ways, Mode, Only, Literal) :-
    (   arg(2, Literal, First), integer(First), ground(Literal), fact(Literal, _)
    ->  true
    ;   \+ is_misplaced(Mode, Literal),
        (   Only == [] -> Own = [] ; restrictions_on(Mode, Literal, Only, Own) ),
        derived(Mode, Own, Literal)
    ).
by_plan(transitive(_), Mode, Only, l(P, A, B, Rest)) :-
    (   var(A)
    ->  Mode = Level-_,
        restrictions_of_link(Level, P, A, Only, A, Own),
        derived(Mode, Own, l(P, A, B, Rest))
    ;   derived(Mode, [], l(P, A, Reached, Rest)),
        Reached = B
    ).

:- table derived/3.

derived(Mode, Only, Literal) :-
    (   Mode = _-proof
    ->  in_one_step(Mode, Only, Literal)
    ;   copy_term(Only-Literal, Own-Found),
        in_one_step(Mode, Own, Found),
        abstracted(Found, General),
        unify_with_occurs_check(Literal, General)
    ).

in_one_step(Mode, Only, Literal) :-
    arg(1, Literal, P),
    plan(Mode, P, Kind),
    (   way(P, Mode, Only, Literal)
    ;   Kind = transitive(Id),
        by_one_more_step(Mode, Id, Only, Literal)
    ).

%!  by_way(+Mode, ?Literal) is nondet.
%   Prove it by a way of its plan, and so in one step if it is transitive.
by_way(Mode, Literal) :-
    by_way(Mode, [], Literal).

by_way(Mode, Only, Literal) :-
    \+ is_misplaced(Mode, Literal),
    arg(1, Literal, P),
    (   Mode = _-proof -> way(P, Mode, Only, Literal) ; congruent(way(P, Mode, []), Literal) ).

%!  conclude(+Mode, +Literal, +Reason) is semidet.
%   Where a proof would nest too deep, the flag `nelsp_cut_off` records that failure shows nothing.
conclude(Mode, Literal, Reason) :-
    (   Mode = _-possible -> true
    ;   too_deep(Literal) -> nb_setval(nelsp_cut_off, 1), fail
    ;   justify(Mode, Literal, Reason)
    ).

% Growing the chain at its free end takes one table, where the rule as written takes one a link.
% An end that may be anything already stands for all that lies beyond it.
by_one_more_step(Mode, Id, Only, l(P, X, Z, [])) :-
    Before = l(P, X, Y, []),
    After = l(P, Y, Z, []),
    (   var(X), nonvar(Z)
    ->  Mode = Level-_,
        restrictions_of_link(Level, P, X, Only, Y, Own),
        derived(Mode, Own, After), nonvar(Y), by_way(Mode, Only, Before)
    ;   derived(Mode, [], Before), nonvar(Y), by_way(Mode, After)
    ),
    (   Mode = _-possible
    ->  true
    ;   rule_with_id(Id, _, l(P, X, Z, []), Values, Goals),
        ( Goals = [Before, After] ; Goals = [After, Before] )
    ->  justify(Mode, l(P, X, Z, []), Id-Values)
    ).

%!  any_rule(+Mode, ?Head, -Id, -Values, -Goals) is nondet.
%   Each rule that may give the head.
any_rule(Mode, Head, Id, Values, Goals) :-
    arg(1, Head, P),
    (   rule(Mode, Head, Id, Values, Goals)
    ;   is_wide(P, heads),
        indexed_rule(Mode, Head, Id, Values, Goals)
    ),
    \+ repeats_chain(Mode, P, Id).

%!  solve(+Mode, +Goals) is nondet.
%   Prove all the goals, the cheapest first.
solve(Mode, Goals) :-
    solve(Mode, [], Goals).

%!  solve(+Mode, +Only, +Goals) is nondet.
solve(Mode, Only, Goals) :-
    are_met(Only),
    (   Mode = default-_, memberchk(actual(Terms), Goals)
    ->  restricted(Terms, actual, Actual),
        append(Only, Actual, All)
    ;   All = Only
    ),
    solve_in_turn(Goals, Mode, All).

solve_in_turn([], _, _).
solve_in_turn([First|Others], Mode, Only) :-
    tick,
    (   Others == []
    ->  Goal = First, Rest = []
    ;   next_goal(Mode, Only, [First|Others], Goal, Rest)
    ),
    prove(Goal, Mode, Only),
    (   Only == [] -> true ; are_met(Only) ),
    solve_in_turn(Rest, Mode, Only).

prove(l(P, A, B, Rest), Mode, Only) :-
    !,
    holds(Mode, Only, l(P, A, B, Rest)).
prove(given(Literal), _, _) :-
    !,
    fact(Literal, _).
prove(unbridged(Literal), Mode, _) :-
    !,
    congruent(unbridged(Mode), Literal).
prove(provided(Literal), Mode, _) :-
    !,
    holds(Mode, Literal).
prove(by_index(Literal), Mode, Only) :-
    !,
    indexed_rule(Mode, Literal, Id, Values, Goals),
    arg(1, Literal, P),
    \+ repeats_chain(Mode, P, Id),
    solve(Mode, Only, Goals),
    conclude(Mode, Literal, Id-Values).
prove(if_placed(Literal), Mode, Only) :-
    !,
    may_stand(Mode, Literal),
    holds(Mode, Only, Literal).
prove(exceeds(Bound, Slack, Member), Mode, _) :-
    !,
    (   Mode = _-proof
    ->  surplus(Mode, Bound, Slack, Member, _)
    ;   overflows(Mode, Bound, Slack, Member)
    ).
prove(has_room(Promised), _, _) :-
    !,
    % It is only a saving, and a larger count is seldom filled by named members.
    \+ ( weight(Promised, Most), Most \== inf, Most =< 1000, unfilled(Promised, 0) ).
prove(tied(One, Bound, Slack, Member), Mode, _) :-
    !,
    \+ is_large(Bound),
    Member = l(P, _, B, Rest),
    \+ is_own(l(P, One, B, Rest)),
    overflows(Mode, Bound, Slack, l(P, _, B, Rest)),
    holds(Mode, Member),
    \+ is_own(Member).
prove(Goal, Mode, _) :-
    builtin(Goal, Mode).

% A role of an event that is not just there for a flat atom, whose projections say all about it.
:- table unbridged/2.

unbridged(Mode, Literal) :-
    (   fact(Literal, _)
    ;   (   rule(Mode, Literal, _, _, Goals)
        ;   arg(1, Literal, P), is_wide(P, heads), unbridged_rule(Mode, Literal, _, _, Goals)
        ),
        \+ memberchk(bridged, Goals),
        solve(Mode, Goals)
    ).

%!  is_large(+Bound) is semidet.
%   Each member of such a count would stand for every other, and no search would end.
is_large(Bound) :-
    is_number(Bound),
    Bound = q(Size, _),
    Size > 12.

%!  surplus(+Mode, +Bound, +Slack, +Member, -Members) is semidet.
%   Members are just enough named instances of the literal Member to outnumber Bound + Slack.
surplus(Mode, Bound, Slack, Member, Members) :-
    is_number(Bound),
    Bound = q(Size, []),
    is_within_reach(Size),
    members(Mode, Member, All),
    findall(Literal, ( member(Literal, All), arg(2, Literal, Thing), rigid(Thing) ), Named),
    length(Named, Count),
    Needed is max(0, floor(Size + Slack) + 1),
    Count >= Needed,
    length(Members, Needed),
    append(Members, _, Named).

:- table overflows/4.

overflows(Mode, Bound, Slack, Member) :-
    (   is_number(Bound) -> Bound = q(Size, []), is_within_reach(Size) ; Size = 0 ),
    members(Mode, Member, All),
    findall(Weight, ( member(l(_, Thing, _, _), All), unfilled(Thing, Weight) ), Weights),
    (   memberchk(inf, Weights) -> true ; sum_list(Weights, Sum), Sum > Size + Slack ).

% A population needs no count of the people that have names, where all names are too few.
is_within_reach(Size) :-
    (   Size =< 100 000 -> true ; most_things(Most), Size =< Most ).

%!  members(+Mode, +Member, -All) is det.
%   Without those that the count itself promises, which only fill the room that the others leave.
members(Mode, Member, All) :-
    findall(Member,
            ( holds(Mode, Member), \+ is_own(Member), arg(2, Member, Thing), \+ unfilled(Thing, 0) ),
            Found),
    sort(Found, All).

% For how many things a term stands. A count promises only as many as its members leave room for.
unfilled(Term, Weight) :-
    weight(Term, Most),
    (   Most \== inf, Term = s(Function, [_|Slots]), Function < 0, ground(Slots)
    ->  P is -Function,
        (   Slots = [B|Rest] -> true ; B = 0, Rest = [] ),
        findall(Thing, ( holds(strict-proof, l(P, Thing, B, Rest)), is_apart(Thing) ), Things),
        sort(Things, Known),
        length(Known, Count),
        Weight is max(0, Most - Count)
    ;   Weight = Most
    ).

% Until it is found that it may be another, a thing without a name is taken for one of its own.
is_apart(Thing) :-
    (   rigid(Thing) -> true ; Thing = a(_), \+ may_be(Thing, _) ).

is_own(l(P, Thing, B, Rest)) :-
    nonvar(Thing),
    Thing = s(Function, [_|Slots]),
    Function =:= -P,
    exclude(==(0), [B|Rest], Slots).
