:- module(nelsp_store,
          [ open_store/1, close_store/1, add_clauses/2, remove_clauses/2,
            add_things/2, block/2, justify/3, justification/3, depend/4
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

relation(fact/5).       % Predicate, First, Second, Rest, Id
relation(stocked/2).    % Predicate, the name of the relation that holds its facts
relation(rule/6).       % Predicate, Mode, Id, Head, Values, Goals
relation(trigger/7).    % Predicate, Mode, Id, Literal, Head, Values, Others
relation(thing/1).
relation(blocked/2).    % Generic, Terms
relation(noted/4).      % Predicate, Topic, Mode, Finding: see nelsp_plans
relation(way/5).
relation(reaction/7).
relation(depends/3).    % Predicate, heads or bodies, the note that rests on those clauses

%!  open_store(+Store) is det.
open_store(Store) :-
    forall(relation(Relation), dynamic(Store:Relation)).

%!  close_store(+Store) is det.
%   Empty the store, so that its name can be used again.
close_store(Store) :-
    forget_conclusions,
    forall(( Store:stocked(_, Name), Arity = 4 ; relation(Name/Arity) ),
           ( functor(Head, Name, Arity), retractall(Store:Head) )).

%!  add_clauses(+Store, +Clauses) is det.
add_clauses(Store, Clauses) :-
    forget_conclusions,
    maplist(add_clause(Store), Clauses).

add_clause(Store, c(Id, l(P, A, B, Rest), _, [])) :-
    !,
    stock(Store, P, Name),
    Fact =.. [Name, A, B, Rest, Id],
    assertz(Store:Fact).
add_clause(Store, c(Id, Head, Values, Goals)) :-
    arg(1, Head, P),
    (   Goals = [default|_] -> Mode = default ; true ),
    assertz(Store:rule(P, Mode, Id, Head, Values, Goals)),
    changed(Store, P, heads),
    forall(trigger(Goals, Literal, Others),
           ( arg(1, Literal, Q),
             assertz(Store:trigger(Q, Mode, Id, Literal, Head, Values, Others)),
             changed(Store, Q, bodies)
           )).

% Each predicate keeps its facts in a relation of its own, and so has its own indexes.
stock(Store, P, Name) :-
    Store:stocked(P, Name),
    !.
stock(Store, P, Name) :-
    atom_concat(facts, P, Name),
    dynamic(Store:Name/4),
    Fact =.. [Name, A, B, Rest, Id],
    assertz(Store:(fact(P, A, B, Rest, Id) :- Fact)),
    assertz(Store:stocked(P, Name)),
    changed(Store, P, heads).

% A new Literal can make the clause fire, if the Others hold.
trigger(Goals, Literal, Others) :-
    Literal = l(_, _, _, _),
    select(Literal, Goals, Others).
trigger(Goals, l(P, _, B, Rest), Goals) :-
    member(exceeds(_, _, l(P, _, B, Rest)), Goals).

%!  remove_clauses(+Store, +Clauses) is det.
%   Each clause is given as `Id-Head`.
remove_clauses(Store, Clauses) :-
    forget_conclusions,
    maplist(remove_clause(Store), Clauses).

remove_clause(Store, Id-l(P, A, B, Rest)) :-
    (   retract(Store:rule(_, _, Id, _, _, _))
    ->  changed(Store, P, heads),
        forall(retract(Store:trigger(Q, _, Id, _, _, _, _)), changed(Store, Q, bodies))
    ;   Store:stocked(P, Name),
        Fact =.. [Name, A, B, Rest, Id],
        retractall(Store:Fact)
    ).

%!  depend(+Store, +Predicate, +Side, +Note) is det.
%   Drop the Note when a clause comes or goes that has the Predicate on that Side.
depend(Store, P, Side, Note) :-
    (   Store:depends(P, Side, Note) -> true ; assertz(Store:depends(P, Side, Note)) ).

changed(Store, P, Side) :-
    forall(retract(Store:depends(P, Side, note(Q, Topic, Mode))),
           ( retractall(Store:noted(Q, Topic, Mode, _)),
             changed(Store, Q, Topic)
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
    abolish_private_tables.
