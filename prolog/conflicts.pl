:- module(nelsp_conflicts, [conflict/5]).
:- encoding(utf8).
:- use_module(session).
:- use_module(store).
:- use_module(plans).
:- use_module(derivation).

/** <module> Forward search for a contradiction

The search starts from what is new and follows only its consequences, so unrelated facts cost
nothing. A clause with the head `l(0, 0, 0, [])` states a contradiction. One with the head
`l(0, 1, 0, [])` states a doubt: something follows that clauses cannot express.
*/

%!  conflict(+Mode, +Clauses, +Terms, +Unchecked, -Verdict) is det.
%   Follow the Clauses, each given as `Id-Head`, with their first variables bound to Terms. Other
%   facts have been followed before, unless their ids are in Unchecked. Verdict is `clash(Literals)`,
%   where Literals is a contradiction or a literal with its negation, or else `doubt` or `none`.
conflict(Mode, Clauses, Terms, Unchecked, Verdict) :-
    setup_call_cleanup(trie_new(Seen),
                       verdict(Mode, Clauses, Terms, Unchecked, Seen, Verdict),
                       trie_destroy(Seen)).

verdict(Mode, Clauses, Terms, Unchecked, Seen, Verdict) :-
    forall(( member(Id-_, Clauses) ; member(Id, Unchecked) ), trie_update(Seen, new(Id), true)),
    findall(Step, ( member(Clause, Clauses), first_step(Mode, Clause, Terms, Step) ), Steps),
    (   follow(Steps, [], [], Mode, Seen, Literals)
    ->  Verdict = clash(Literals)
    ;   trie_lookup(Seen, l(0, 1, 0, []), _)
    ->  Verdict = doubt
    ;   Verdict = none
    ).

% A step is a clause whose goals are still to be proved: step(Id, Head, Values, Goals).
first_step(Mode, Id-Head, Terms, Step) :-
    (   rule_with_id(Id, Needed, Head, Values, Goals)
    ->  Needed = Mode,
        arg(1, Head, P),
        sensitive(Mode, P),
        append(Terms, _, Values),
        Step = step(Id, Head, Values, Goals)
    ;   Step = fact(Head)
    ).

% An exception to a generic statement is looked for among so many of its nearest consequences.
reach(64).

% Breadth first, and the quick steps before joins and joins before counts. So a plain contradiction
% is found before a far-fetched one, and before the budget runs out.
follow(_, _, _, default, Seen, _) :-
    trie_property(Seen, value_count(Count)),
    reach(Limit),
    Count > Limit,
    !,
    fail.
follow([], [], Counts, Mode, Seen, Clash) :-
    !,
    Counts \== [],
    follow(Counts, [], [], Mode, Seen, Clash).
follow([], Joins, Counts, Mode, Seen, Clash) :-
    !,
    follow(Joins, [], Counts, Mode, Seen, Clash).
follow(Steps, Joins0, Counts0, Mode, Seen, Clash) :-
    Found = found(none),
    (   Mode == default -> reach(Limit) ; Limit = infinite ),
    findall(Literal, limit(Limit, until_clash(Steps, Mode, Seen, Found, Literal)), Literals),
    (   arg(1, Found, clash(Clash))
    ->  true
    ;   findall(Next, ( member(Literal, Literals), next_step(Mode, Seen, Literal, Next) ), All),
        partition(effort, All, Quick, NewJoins, NewCounts),
        append(NewJoins, Joins0, Joins),
        append(NewCounts, Counts0, Counts),
        follow(Quick, Joins, Counts, Mode, Seen, Clash)
    ).

until_clash(Steps, Mode, Seen, Found, Literal) :-
    member(Step, Steps),
    take(Step, Mode, Literal),
    is_new(Seen, Literal),
    (   clash(Mode, Literal, Clash) -> !, nb_setarg(1, Found, clash(Clash)) ; true ).

next_step(Mode, Seen, Literal, step(Id, Head, Values, Others)) :-
    tick,
    reaction(Mode, Literal, Id, Head, Values, Others),
    \+ ( Mode == default, member(thing(Any), Others), var(Any) ),
    % One count serves for all the new members of a set.
    (   memberchk(exceeds(_, _, _), Others) -> trie_insert(Seen, Others, true) ; true ).

effort(step(_, l(P, _, _, _), _, Goals), Effort) :-
    (   memberchk(exceeds(_, _, _), Goals) -> Effort = (>)
    ;   P =\= 0, memberchk(l(_, _, _, _), Goals) -> Effort = (=)
    ;   Effort = (<)
    ).

take(fact(Literal), _, Literal).
take(step(Id, Head, Values, Goals), Mode, Head) :-
    arg(1, Head, P),
    (   Goals = [Link], arg(1, Link, P), plan(Mode, P, transitive(Id))
    ->  by_way(Mode, Link)
    ;   P =\= 0, Goals \= [default|_]
    ->  solve(strict, Goals)  % other generic statements count only where they clash
    ;   solve(Mode, Goals)
    ),
    shallow(Head),
    justify(Mode, Head, Id-Values).

is_new(Seen, Literal) :-
    tick,
    trie_insert(Seen, Literal, true),
    \+ followed_before(Seen, Literal).

followed_before(Seen, Literal) :-
    \+ arg(1, Literal, 0),
    fact(Literal, Id),
    \+ trie_lookup(Seen, new(Id), _).

clash(_, l(0, Kind, 0, []), [l(0, 0, 0, [])]) :-
    !,
    Kind == 0.
clash(Mode, l(P, A, B, Rest), [l(Positive, A, B, Rest), l(Negative, A, B, Rest)]) :-
    tick,
    Opposite is -P,
    once(holds(Mode, l(Opposite, A, B, Rest))),
    Positive is abs(P),
    Negative is -Positive.
