:- module(nelsp_conflicts,
          [ conflict/4, first_clash/4, limits_things/1, start_search/4, clashes/3, rule_step/4,
            take/3, is_absurd/1
          ]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(store).
:- use_module(index).
:- use_module(plans).
:- use_module(joins).
:- use_module(builtins).
:- use_module(derivation).

/** <module> Forward search for a contradiction

The search starts from what is new and follows only its consequences, so unrelated facts cost
nothing. A clash is a list: a literal with its negation, or `use(Id, Values)` for a rule whose head
cannot hold. Among possibilities, each comparison of an unknown number is a clash too.
*/

%!  conflict(+Level, +Clauses, +Terms, -Clashes) is det.
%   Follow the Clauses, each given as `Id-Head`, with their first variables bound to Terms. Other
%   facts have been followed before, unless they are unchecked. Clashes has the first that
%   is proved, if there is one.
conflict(Level, Clauses, Terms, Clashes) :-
    first_clash(Level-proof, Clauses, Terms, Clashes).

%!  limits_things(+Mode) is semidet.
%   Some statement may make a thing that it does not name one with another, as in "there are only
%   Ann and Bo". The term a(2) is a thing that no statement has.
limits_things(Mode) :-
    Mode = _-possible,
    \+ plan(Mode, 1, dead),
    may_stand(Mode, l(1, a(2), _, [])),
    once(holds(Mode, l(1, a(2), _, []))).

%!  first_clash(+Mode, +Clauses, +Terms, -Clashes) is det.
first_clash(Mode, Clauses, Terms, Clashes) :-
    setup_call_cleanup(trie_new(Seen),
                       ( Search = search(Mode, first, Seen),
                         start_search(Search, Clauses, Terms, Steps),
                         clashes(Search, Steps, Clashes)
                       ),
                       trie_destroy(Seen)).

%!  start_search(+Search, +Clauses, +Terms, -Steps) is det.
%   Search is `search(Mode, Extent, Seen)`, for the `first` clash or for `all`. A step is
%   `fact(Literal)`, or `step(Id, Head, Values, Goals)` with the goals that are still to be proved.
start_search(search(Mode, _, Seen), Clauses, Terms, Steps) :-
    forall(member(Id-_, Clauses), trie_update(Seen, new(Id), true)),
    findall(Step, ( member(Clause, Clauses), first_step(Mode, Clause, Terms, Step) ), Steps).

first_step(Mode, Id-Head, Terms, Step) :-
    (   rule_with_id(Id, _, _, _, _)
    ->  rule_step(Mode, Id, Terms, Step),
        % Only what another count promises sets such a rule off.
        \+ ( arg(4, Step, Goals), memberchk(promised(_), Goals) )
    ;   Step = fact(Head)
    ).

%!  rule_step(+Mode, +Id, +Terms, -Step) is nondet.
rule_step(Mode, Id, Terms, step(Id, Head, Values, Goals)) :-
    rule_with_id(Id, Mode, Head, Values, Body),
    Head = l(P, A, B, Rest),
    sensitive(Mode, P),
    append(Terms, _, Values),
    (   Goals = Body
    ;   % What is said of all things is first tried on those of which it is denied.
        Mode = _-proof, P =\= 0, ranges(Body),
        Opposite is -P,
        Goals = [l(Opposite, A, B, Rest)|Body]
    ).

ranges(Goals) :-
    member(thing(Any), Goals),
    var(Any),
    \+ ( member(Goal, Goals), Goal = l(_, _, _, _), contains_var(Any, Goal) ),
    !.

%!  clashes(+Search, +Steps, -Clashes) is det.
%   Breadth first, and the quick steps before joins and joins before counts. So a plain
%   contradiction is found before a far-fetched one.
clashes(Search, Steps, Clashes) :-
    partition(is_slow, Steps, Slow, Others),
    follow(Others, [], Slow, Search, Clashes).

follow([], [], [], _, []) :-
    !.
follow([], [], Slow, Search, Clashes) :-
    !,
    follow(Slow, [], [], Search, Clashes).
follow([], Joins, Slow, Search, Clashes) :-
    !,
    follow(Joins, [], Slow, Search, Clashes).
follow(Steps, Joins0, Slow0, Search, Clashes) :-
    findall(Outcome, outcome(Steps, Search, Outcome), Outcomes),
    findall(Clash, member(clash(Clash), Outcomes), Found),
    (   Found \== [], arg(2, Search, first)
    ->  Clashes = Found
    ;   findall(Next,
                ( member(new(Literal, Used), Outcomes),
                  next_step(Search, Literal, Next),
                  \+ gives_back(Next, Used)
                ),
                All),
        partition(effort, All, Quick, NewJoins, NewSlow),
        append(NewJoins, Joins0, Joins),
        append(NewSlow, Slow0, Slow),
        append(Found, Later, Clashes),
        follow(Quick, Joins, Slow, Search, Later)
    ).

outcome(Steps, search(Mode, Extent, Seen), Outcome) :-
    member(Step, Steps),
    narrow(Step, Mode),
    take(Step, Mode, Head),
    (   Step = step(Id, _, Values, _), is_absurd(Head)
    ->  Outcome = clash([use(Id, Values)])
    ;   Step = step(Id, _, Values, _),
        rival_identity(Mode, Step, Rival),
        Outcome = clash([use(Id, Values), Rival])
    ;   (   Mode = _-proof
        ->  Literal = Head
        ;   abstracted(Head, General), variant(General, Literal)
        ),
        used(Step, Used),
        reached(Mode, Seen, Literal, Used, Outcome)
    ),
    (   Extent == first, Outcome = clash(_) -> ! ; true ).

% A thing without a name cannot be both 10 and 12. Where a rule finds that thing by a condition,
% it also meets the condition as 10, and so comes to 10 = 12 without this.
rival_identity(Mode, step(_, l(1, One, Other, _), _, Goals), use(Id, Values)) :-
    Mode = _-possible,
    ( rigid(Other) -> Term-Named = One-Other ; Term-Named = Other-One ),
    rigid(Named),
    states_identity(Goals, Term),
    ( Same = Term ; may_be(Term, Same), \+ rigid(Same) ),
    Head = l(1, Same, Rival, []),
    may_stand(Mode, Head),
    any_rule(Mode, Head, Id, Values, Others),
    states_identity(Others, Same),
    \+ ( member(case(Group, _, _, _), Goals), memberchk(case(Group, _, _, _), Others) ),
    solve(Mode, Others),
    rigid(Rival),
    builtin(differ(Named, Rival), Mode).

states_identity(Goals, Term) :-
    \+ ( member(Goal, Goals), Goal = l(_, _, _, _), placed(Goal, _, Found), Found == Term ).

% A denial that sets nothing off matters only where its opposite holds. So if Asia were a city, the
% search starts from what Asia is in, and does not conclude of all in Asia that Asia is not in it.
narrow(Step, Mode) :-
    (   Step = step(_, Head, _, Goals),
        Head = l(P, A, B, Rest), P < -2, \+ ground(Head), Goals \== [],
        Q is -P,
        Opposite = l(Q, A, B, Rest),
        next_goal(Mode, [], Goals, Usual, _),
        starts_at_hub(Usual),
        next_goal(Mode, [], [Usual, Opposite], First, _), First == Opposite,
        \+ may_set_off(Mode, Head)
    ->  holds(Mode, Opposite)
    ;   true
    ).

may_set_off(Mode, Literal) :-
    reaction(Mode, Literal, _, _, _, Others),
    \+ ( member(Other, Others), Other = l(_, _, _, _), ground(Other), \+ holds(Mode, Other) ).

% A literal is followed once, and again if it turns out not to need all that it was first got from.
reached(Mode, Seen, Literal, Used, Outcome) :-
    tick,
    (   trie_lookup(Seen, Literal, Before)
    ->  Before \== [],
        intersection(Before, Used, Always),
        Always \== Before,
        trie_update(Seen, Literal, Always),
        Outcome = new(Literal, Always)
    ;   followed_before(Seen, Literal)
    ->  trie_insert(Seen, Literal, []),
        fail
    ;   trie_insert(Seen, Literal, Used),
        ( clash(Mode, Literal, Clash), Outcome = clash(Clash) ; Outcome = new(Literal, Used) )
    ).

used(fact(_), []).
used(step(_, _, _, Goals), Used) :-
    findall(Goal, ( member(Goal, Goals), Goal = l(_, _, _, _), ground(Goal) ), Used).

% "A city of Ohio" gives back that it is in Ohio. If that is new, it is reached in another way too.
gives_back(step(_, Head, _, _), Used) :-
    ground(Head),
    memberchk(Head, Used).

%!  is_absurd(+Head) is semidet.
is_absurd(l(0, _, _, _)).
is_absurd(l(2, _, _, _)).
is_absurd(l(1, A, B, _)) :-
    ( \+ ground(A-B) ; A == B ; rigid(A), rigid(B) ),
    !.
is_absurd(l(-1, A, B, _)) :-
    \+ A \= B.

next_step(search(Mode, _, Seen), Literal, Step) :-
    tick,
    (   Literal = l(1, A, B, _)
    ->  member(Term, [A, B]),
        \+ rigid(Term),
        ground(Term),
        trie_insert(Seen, merged(Term), true),
        step_about(Mode, Term, Step)
    ;   Step = step(Id, Head, Values, Others),
        reaction(Mode, Literal, Id, Head, Values, Others),
        % One count serves for all the new members of a set.
        (   memberchk(exceeds(_, _, _), Others) -> trie_insert(Seen, Others, true) ; true )
    ).

% All that is said of a thing without a name is now said of those that it may be.
step_about(Mode, Term, fact(Literal)) :-
    first_positions(Term, Positions),
    member(P-Place, Positions),
    Literal = l(P, _, _, _),
    (   Place < 3 -> Argument is Place + 1, arg(Argument, Literal, Term) ; true ),
    holds(Mode, Literal),
    once(( placed(Literal, Place, Found), Found == Term )).
step_about(Mode, Term, Step) :-
    conditions_on(Term, Id),
    rule_step(Mode, Id, [], Step).

effort(Step, Effort) :-
    (   is_slow(Step) -> Effort = (>)
    ;   Step = step(_, l(P, _, _, _), _, Goals), P =\= 0, memberchk(l(_, _, _, _), Goals)
    ->  Effort = (=)
    ;   Effort = (<)
    ).

is_slow(step(_, _, _, Goals)) :-
    (   memberchk(exceeds(_, _, _), Goals) -> true ; ranges(Goals) ).

%!  take(+Step, +Mode, -Head) is nondet.
take(fact(Literal), _, Literal).
take(step(Id, Head, Values, Goals), Mode, Head) :-
    arg(1, Head, P),
    \+ ( Goals = [l(P, _, _, _)|_], repeats_chain(Mode, P, Id) ),
    % Other generic statements count only where they clash.
    (   Mode == default-proof, P =\= 0, Goals \= [default|_]
    ->  Joined = strict-proof
    ;   Joined = Mode
    ),
    (   Goals = [Link], Link = l(P, _, _, _), plan(Joined, P, transitive(Id))
    ->  by_way(Joined, Link)
    ;   solve(Joined, Goals)
    ),
    acyclic_term(Values),
    (   P =:= 0 -> true ; conclude(Mode, Head, Id-Values) ).

followed_before(Seen, Literal) :-
    ground(Literal),
    \+ arg(1, Literal, 0),
    (   fact(Literal, Id), is_old(Seen, Id)
    ->  true
    ;   % Much follows from what is said of such a thing, so it pays to look further.
        arg(2, Literal, Thing), thing_code(Thing, _), is_hub(Thing),
        derived_before(Seen, Literal, 3)
    ).

derived_before(Seen, l(P, A, B, Rest), Links) :-
    plan(strict-proof, P, Kind),
    (   Kind = transitive(Id), is_old(Seen, Id) -> true ; Reached = B ),
    premises(P, l(P, A, Reached, Rest), [given(Fact)], Rules),
    fact(Fact, Source),
    maplist(is_old(Seen), [Source|Rules]),
    (   Reached == B
    ->  true
    ;   Links > 0,
        Fewer is Links - 1,
        derived_before(Seen, l(P, Reached, B, Rest), Fewer)
    ),
    !.

is_old(Seen, Id) :-
    \+ trie_lookup(Seen, new(Id), _),
    \+ unchecked(Id).

clash(_, l(0, A, B, Rest), [l(0, A, B, Rest)]) :-
    !.
clash(_, l(2, A, B, Rest), [l(2, A, B, Rest)]) :-
    !.
clash(Mode, l(P, A, B, Rest), [l(Positive, A, B, Rest), l(Negative, A, B, Rest)]) :-
    tick,
    Opposite is -P,
    (   ground(A-B-Rest)
    ->  once(holds(Mode, l(Opposite, A, B, Rest)))
    ;   holds(Mode, l(Opposite, A, B, Rest))
    ),
    Positive is abs(P),
    Negative is -Positive.
