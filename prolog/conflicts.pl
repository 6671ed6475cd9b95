:- module(nelsp_conflicts, [conflict/4]).
:- encoding(utf8).
:- use_module(store).
:- use_module(derivation).

/** <module> Forward search for a contradiction

The search starts from what is new and follows only its consequences, so unrelated facts cost
nothing. A clause with the head `l(0, 0, 0, [])` states a contradiction. One with the head
`l(0, 1, 0, [])` states a doubt: something follows that clauses cannot express.
*/

%!  conflict(+Context, +Ids, +Terms, -Verdict) is det.
%   Follow the clauses Ids, with their first variables bound to Terms. Verdict is `clash(Literals)`,
%   where Literals is a contradiction or a literal with its negation, or else `doubt` or `none`.
conflict(Context, Ids, Terms, Verdict) :-
    trie_new(Seen),
    (   member(Id, Ids),
        conclusion(Context, Id, Terms, Seed),
        consequence(Context, Seen, Seed, Literal),
        clash(Context, Literal, Literals)
    ->  Verdict = clash(Literals)
    ;   trie_lookup(Seen, l(0, 1, 0, []), _)
    ->  Verdict = doubt
    ;   Verdict = none
    ),
    trie_destroy(Seen).

conclusion(Store/_, Id, _, l(P, A, B, Rest)) :-
    Store:fact(P, A, B, Rest, Id).
conclusion(Store/Mode, Id, Terms, Head) :-
    Store:rule(_, Id, Head, Values, Goals),
    append(Terms, _, Values),
    fire(Store/Mode, Id, Head, Values, Goals).

consequence(Store/Mode, Seen, Literal, Consequence) :-
    trie_insert(Seen, Literal, true),
    (   Consequence = Literal
    ;   arg(1, Literal, P),
        Store:trigger(P, Id, Literal, _, Head, Values, Others),
        fire(Store/Mode, Id, Head, Values, Others),
        consequence(Store/Mode, Seen, Head, Consequence)
    ).

fire(Context, Id, Head, Values, Goals) :-
    solve(Context, Goals),
    shallow(Head),
    justify(Context, Head, Id-Values).

clash(_, l(0, Kind, 0, []), [l(0, 0, 0, [])]) :-
    !,
    Kind == 0.
clash(Context, l(P, A, B, Rest), [l(Positive, A, B, Rest), l(Negative, A, B, Rest)]) :-
    Opposite is -P,
    once(holds(Context, l(Opposite, A, B, Rest))),
    Positive is abs(P),
    Negative is -Positive.
