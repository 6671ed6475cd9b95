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
    findall(Seed,
            ( member(Clause, Clauses),
              conclusion(Mode, Clause, Terms, Seed),
              is_new(Mode, Seen, Seed)
            ),
            Seeds),
    (   follow(Seeds, [], Mode, Seen, Literals)
    ->  Verdict = clash(Literals)
    ;   trie_lookup(Seen, l(0, 1, 0, []), _)
    ->  Verdict = doubt
    ;   Verdict = none
    ).

conclusion(Mode, Id-Head, Terms, Head) :-
    (   rule_with_id(Id, Needed, Head, Values, Goals)
    ->  Needed = Mode,
        arg(1, Head, P),
        sensitive(Mode, P),
        append(Terms, _, Values),
        fire(Mode, Id, Head, Values, Goals)
    ;   true
    ).

% Breadth first, so that a plain contradiction is found before a far-fetched one. Counting is slow,
% so it waits until all else has been followed, and one count serves for all new members of a set.
follow([], Counts, Mode, _, [Head]) :-
    !,
    member(count(Id, Head, Values, Goals), Counts),
    fire(Mode, Id, Head, Values, Goals).
follow(Literals, Counts0, Mode, Seen, Clash) :-
    (   member(Literal, Literals),
        clash(Mode, Literal, Clash)
    ->  true
    ;   findall(Next, ( member(Literal, Literals), consequence(Mode, Seen, Literal, Next) ), All),
        partition(is_literal, All, Following, Waiting),
        append(Waiting, Counts0, Counts),
        follow(Following, Counts, Mode, Seen, Clash)
    ).

is_literal(l(_, _, _, _)).

consequence(Mode, Seen, Literal, Next) :-
    reaction(Mode, Literal, Id, Head, Values, Others),
    (   last(Others, exceeds(_, _, _))
    ->  trie_insert(Seen, Others, true),
        Next = count(Id, Head, Values, Others)
    ;   fire(Mode, Id, Head, Values, Others),
        is_new(Mode, Seen, Head),
        Next = Head
    ).

is_new(Mode, Seen, Literal) :-
    tick,
    trie_insert(Seen, Literal, true),
    \+ followed_before(Mode, Seen, Literal).

followed_before(strict, Seen, Literal) :-
    \+ arg(1, Literal, 0),
    fact(Literal, Id),
    \+ trie_lookup(Seen, new(Id), _).

fire(Mode, Id, Head, Values, Goals) :-
    solve(Mode, Goals),
    shallow(Head),
    justify(Mode, Head, Id-Values).

clash(_, l(0, Kind, 0, []), [l(0, 0, 0, [])]) :-
    !,
    Kind == 0.
clash(Mode, l(P, A, B, Rest), [l(Positive, A, B, Rest), l(Negative, A, B, Rest)]) :-
    tick,
    Opposite is -P,
    once(holds(Mode, l(Opposite, A, B, Rest))),
    Positive is abs(P),
    Negative is -Positive.
