:- module(nelsp_store,
          [ open_store/1, close_store/1, add_clauses/2, remove_clauses/2,
            add_things/2, block/2, justify/3, justification/3
          ]).
:- encoding(utf8).

/** <module> The clauses of each knowledge base

A store is a module of its own. It holds no text: Python numbers every predicate and constant.

  - A term is an integer (a named thing, distinct from all others), `q(Magnitude, Dimension)`,
    `a(N)` (a thing without a name) or `s(N, Terms)` (a Skolem term).
  - A literal is `l(Predicate, First, Second, Rest)`, padded with 0. The predicate of a negative
    literal is negative. Predicate 0 is kept for the verdicts of nelsp_conflicts.
  - A clause is `c(Id, Head, Values, Goals)`, where Values lists its variables.
*/

%!  open_store(+Store) is det.
open_store(Store) :-
    dynamic([Store:fact/5, Store:rule/5, Store:trigger/7, Store:thing/1, Store:blocked/2]).

%!  close_store(+Store) is det.
%   Empty the store, so that its name can be used again.
close_store(Store) :-
    forget_conclusions,
    retractall(Store:fact(_, _, _, _, _)),
    retractall(Store:rule(_, _, _, _, _)),
    retractall(Store:trigger(_, _, _, _, _, _, _)),
    retractall(Store:thing(_)),
    retractall(Store:blocked(_, _)).

%!  add_clauses(+Store, +Clauses) is det.
add_clauses(Store, Clauses) :-
    forget_conclusions,
    maplist(add_clause(Store), Clauses).

add_clause(Store, c(Id, l(P, A, B, Rest), _, [])) :-
    !,
    assertz(Store:fact(P, A, B, Rest, Id)).
add_clause(Store, c(Id, Head, Values, Goals)) :-
    arg(1, Head, P),
    assertz(Store:rule(P, Id, Head, Values, Goals)),
    forall(trigger(Goals, Literal, Others),
           ( arg(1, Literal, Q),
             assertz(Store:trigger(Q, Id, Literal, P, Head, Values, Others))
           )).

% A new Literal can make the clause fire, if the Others hold.
trigger(Goals, Literal, Others) :-
    Literal = l(_, _, _, _),
    select(Literal, Goals, Others).
trigger(Goals, l(P, _, B, Rest), Goals) :-
    member(exceeds(_, _, l(P, _, B, Rest)), Goals).

%!  remove_clauses(+Store, +Ids) is det.
remove_clauses(Store, Ids) :-
    forget_conclusions,
    forall(member(Id, Ids),
           ( retractall(Store:fact(_, _, _, _, Id)),
             retractall(Store:rule(_, Id, _, _, _)),
             retractall(Store:trigger(_, Id, _, _, _, _, _))
           )).

%!  add_things(+Store, +Terms) is det.
%   Extend the range of the variables that no literal restricts.
add_things(Store, Terms) :-
    forget_conclusions,
    forall(member(Term, Terms), assertz(Store:thing(Term))).

%!  block(+Store, +Exceptions) is det.
%   Make these the only exceptions, each as `Generic-Terms`.
block(Store, Exceptions) :-
    forget_conclusions,
    retractall(Store:blocked(_, _)),
    forall(member(Generic-Terms, Exceptions), assertz(Store:blocked(Generic, Terms))).

%!  justify(+Context, +Literal, +Reason) is det.
%   Only the first reason is kept. Its premises were justified earlier, so no proof is circular.
justify(Context, Literal, Reason) :-
    reasons(Trie),
    (   trie_lookup(Trie, Context-Literal, _)
    ->  true
    ;   trie_insert(Trie, Context-Literal, Reason)
    ).

%!  justification(+Context, +Literal, -Reason) is semidet.
justification(Context, Literal, Reason) :-
    reasons(Trie),
    trie_lookup(Trie, Context-Literal, Reason).

reasons(Trie) :-
    nb_current(nelsp_reasons, Trie),
    !.
reasons(Trie) :-
    trie_new(Trie),
    nb_setval(nelsp_reasons, Trie).

forget_conclusions :-
    (   nb_current(nelsp_reasons, Trie)
    ->  nb_delete(nelsp_reasons),
        trie_destroy(Trie)
    ;   true
    ),
    abolish_module_tables(nelsp_derivation).
