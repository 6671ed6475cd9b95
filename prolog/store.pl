:- module(nelsp_store,
          [ update/1, fact/2, held_fact/2, stocked/1, rule/5, trigger/6, rule_with_id/5, thing/1, blocked/2,
            crowded/3, any_strict_rule/4, link/6, said_of/3,
            noted/4, note/2, depend/3, justify/3, justification/3, start_concluding/0,
            forget_conclusions/0
          ]).
:- encoding(utf8).
:- use_module(session).

/** <module> The clauses of one theory

All is local to the theory's engine. There is no text: Python numbers predicates and constants.

  - A term is an integer (a named thing, distinct from all others), `q(Magnitude, Dimension)`,
    `a(N)` (a thing without a name) or `s(N, Terms)` (a Skolem term).
  - A literal is `l(Predicate, First, Second, Rest)`, padded with 0. The predicate of a negative
    literal is negative. Predicate 0 is kept for the verdicts of nelsp_conflicts.
  - A clause is `c(Id, Head, Values, Goals, Rank)`, where Values lists its variables, and Rank is
    `core` or `other`.
  - The mode of a search is `strict`, or `default` if generic statements apply.

If the theory has an archive, its clauses are fetched from Python when a search first needs them.
In a vast one, crowds of rules use the commonest predicates. Of these, a search tries only the core
rules, which are the background and what is supposed, and finds the others by link/6.
*/

:- thread_local
    stored_fact/5,      % Predicate, First, Second, Rest, Id
    relation/2,         % Predicate, the name of the relation that holds its facts
    stored_rule/6,      % Predicate, Mode, Id, Head, Values, Goals
    stored_trigger/8,   % Predicate, link, Mode, Id, Literal, Head, Values, Others
    core_rule/6,        % as stored_rule
    core_trigger/7,     % as stored_trigger, without the link
    stored_thing/1,
    blocked/2,          % Generic, Terms
    archived/0,
    declined/0,         % Python has just declined to fetch something
    last_archived/1,    % the greatest number of an entity in the archive
    crowd/3,            % Predicate, heads or bodies, the Mode that the crowd needs
    fetched/2,          % Predicate or thing, what has been fetched for it
    waiting/4,          % Thing, Predicate, Place, the number of statements in the archive
    noted/4,            % Predicate, Topic, Mode, Finding
    depends/4.          % A hash of the rest, Predicate, what about it, the note that rests on that

%!  update(+Change) is det.
%   Change is `new(Change)`, or `old(Change)` if it only brings in what the archive held all along.
update(new(Change)) :-
    forget_conclusions,
    change(Change, new).
update(old(Change)) :-
    change(Change, old).

change(archived(Last), _) :-
    assertz(archived),
    assertz(last_archived(Last)).
change(declined, _) :-
    assertz(declined).
change(lacks(P, Needs), _) :-
    forall(member(What, Needs), assertz(fetched(P, What))).
change(c(Id, l(P, A, B, Rest), _, [], _), Age) :-
    !,
    stock(P, Age, Name),
    Fact =.. [Name, A, B, Rest, Id],
    assertz(Fact).
change(c(Id, Head, Values, Goals, Rank), Age) :-
    arg(1, Head, P),
    (   Goals = [default|_] -> Mode = default ; true ),
    assertz(stored_rule(P, Mode, Id, Head, Values, Goals)),
    (   Rank == core -> assertz(core_rule(P, Mode, Id, Head, Values, Goals)) ; true ),
    joined(Age, Rank, P, heads, Mode),
    forall(sets_off(Goals, Literal, Others),
           ( arg(1, Literal, Q),
             link_key(Q, P, Key),
             assertz(stored_trigger(Q, Key, Mode, Id, Literal, Head, Values, Others)),
             (   Rank == core
             ->  assertz(core_trigger(Q, Mode, Id, Literal, Head, Values, Others))
             ;   true
             ),
             joined(Age, Rank, Q, bodies, Mode)
           )).
change(remove(Id, l(P, A, B, Rest)), Age) :-
    (   retract(stored_rule(_, Mode, Id, _, _, _))
    ->  retractall(core_rule(_, _, Id, _, _, _)),
        retractall(core_trigger(_, _, Id, _, _, _, _)),
        changed(Age, P, heads, Mode),
        forall(retract(stored_trigger(Q, _, _, Id, _, _, _, _)), changed(Age, Q, bodies, Mode))
    ;   relation(P, Name),
        Fact =.. [Name, A, B, Rest, Id],
        retractall(Fact)
    ).
change(stock(P), Age) :-
    stock(P, Age, _).
change(crowd(P, Side, Mode), _) :-
    assertz(crowd(P, Side, Mode)).
change(thing(Term), _) :-
    assertz(stored_thing(Term)).
change(waiting(Thing, P, Place, Count), _) :-
    assertz(waiting(Thing, P, Place, Count)).
change(block(Exceptions), _) :-
    retractall(blocked(_, _)),
    forall(member(Generic-Terms, Exceptions), assertz(blocked(Generic, Terms))).

% Each predicate keeps its facts in a relation of its own, and so has its own indexes.
stock(P, _, Name) :-
    relation(P, Name),
    !.
stock(P, Age, Name) :-
    atom_concat(facts, P, Name),
    thread_local(Name/4),
    Fact =.. [Name, A, B, Rest, Id],
    assertz((stored_fact(P, A, B, Rest, Id) :- Fact)),
    assertz(relation(P, Name)),
    changed(Age, P, heads, _).

% A rule that only joins a crowd changes no plan.
joined(Age, Rank, P, Side, Mode) :-
    (   Rank == other, \+ \+ ( crowd(P, Side, Needed), ( Needed == strict ; Mode == default ) )
    ->  true
    ;   changed(Age, P, Side, Mode)
    ).

link_key(Condition, Conclusion, Key) :-
    Key is Condition << 30 + Conclusion.

% A new Literal can make the clause fire, if the Others hold.
sets_off(Goals, Literal, Others) :-
    Literal = l(_, _, _, _),
    select(Literal, Goals, Others).
sets_off(Goals, l(P, _, B, Rest), Goals) :-
    member(exceeds(_, _, l(P, _, B, Rest)), Goals).

%!  fact(?Literal, -Id) is nondet.
%   The predicate must be given.
fact(l(P, A, B, Rest), Id) :-
    (   integer(A), fetched(A, "thing"), \+ waiting(A, P, 1, _) -> true
    ;   archived -> fetch_facts(P, A, B)
    ;   true
    ),
    stored_fact(P, A, B, Rest, Id).

%!  held_fact(+Literal, -Id) is semidet.
%   As fact/2, for one that is in memory.
held_fact(l(P, A, B, Rest), Id) :-
    stored_fact(P, A, B, Rest, Id),
    !.

%!  stocked(+Predicate) is semidet.
%   Whether it has facts, or has had.
stocked(P) :-
    (   relation(P, _) -> true ; fetch(P, "stock"), relation(P, _) ).

%!  rule(+Mode, ?Head, -Id, -Values, -Goals) is nondet.
%   Of a crowd, only the core rules.
rule(Mode, Head, Id, Values, Goals) :-
    arg(1, Head, P),
    (   crowded(strict, P, heads)
    ->  core_rule(P, Mode, Id, Head, Values, Goals)
    ;   crowded(Mode, P, heads)
    ->  (   stored_rule(P, strict, Id, Head, Values, Goals)
        ;   core_rule(P, Needed, Id, Head, Values, Goals), Needed == default
        )
    ;   stored_rule(P, Mode, Id, Head, Values, Goals)
    ).

%!  trigger(+Mode, ?Literal, -Id, -Head, -Values, -Others) is nondet.
%   Clause Id gives Head from Literal and the Others. Of a crowd, only the core rules.
trigger(Mode, Literal, Id, Head, Values, Others) :-
    arg(1, Literal, P),
    (   crowded(strict, P, bodies)
    ->  core_trigger(P, Mode, Id, Literal, Head, Values, Others)
    ;   crowded(Mode, P, bodies)
    ->  (   stored_trigger(P, _, strict, Id, Literal, Head, Values, Others)
        ;   core_trigger(P, Needed, Id, Literal, Head, Values, Others), Needed == default
        )
    ;   stored_trigger(P, _, Mode, Id, Literal, Head, Values, Others)
    ).

%!  crowded(+Mode, +Predicate, +Side) is semidet.
%   Too many rules have it in their `heads`, or their `bodies`, for all to be tried.
crowded(Mode, P, Side) :-
    archived,
    needs(Side, Strict, Generic),
    (   fetch(P, Strict), crowd(P, Side, strict)
    ->  true
    ;   Mode == default, fetch(P, Generic), crowd(P, Side, default)
    ),
    !.

needs(heads, "heads", "generic heads").
needs(bodies, "bodies", "generic bodies").

%!  any_strict_rule(?Head, -Id, -Values, -Goals) is nondet.
%   However many there are, unless Python declines.
any_strict_rule(Head, Id, Values, Goals) :-
    arg(1, Head, P),
    fetch(P, "all heads"),
    stored_rule(P, strict, Id, Head, Values, Goals).

%!  link(+Mode, ?Literal, -Id, ?Head, -Values, -Others) is nondet.
%   As trigger/6, for a Head with a given predicate, and with no rule left out.
link(Mode, Literal, Id, Head, Values, Others) :-
    arg(1, Literal, Q),
    arg(1, Head, P),
    link_key(Q, P, Key),
    (   fetched(Key, "link") -> true ; ask_python(["link", Q, P]), assertz(fetched(Key, "link")) ),
    stored_trigger(_, Key, Mode, Id, Literal, Head, Values, Others).

%!  said_of(+Thing, +Wanted, -Predicate) is nondet.
%   The predicates of the first statements about a thing, of what is supposed, and of its other
%   facts that are akin to the predicate Wanted, unless that is 0.
said_of(Term, Wanted, P) :-
    (   number_of(Term, Thing) -> true ; Thing = 0 ),
    ask_python(["said of", Thing, Wanted], Changes),
    partition(subsumes_term(old(said(_))), Changes, Said, Others),
    maplist(update, Others),
    member(old(said(P)), Said).

%!  rule_with_id(+Id, -Mode, -Head, -Values, -Goals) is semidet.
rule_with_id(Id, Mode, Head, Values, Goals) :-
    once(stored_rule(_, Mode, Id, Head, Values, Goals)).

%!  thing(-Term) is nondet.
%   The range of the variables that no literal restricts.
thing(Term) :-
    fetch(0, "everything"),
    stored_thing(Term).

fetch(Subject, What) :-
    (   archived, \+ fetched(Subject, What)
    ->  ask_python([What, Subject]),
        \+ retract(declined),
        assertz(fetched(Subject, What))
    ;   true
    ).

ask_python(Need) :-
    ask_python(Need, Changes),
    maplist(update, Changes).

% Fetch by the argument of which less is said.
fetch_facts(P, A, B) :-
    (   ( fetched(P, "facts") ; \+ stocked(P) )
    ->  true
    ;   backlog(A, P, 1, First)
    ->  (   First > 8, backlog(B, P, 2, Second), Second < First
        ->  fetch_about(B, P, 2)
        ;   fetch_about(A, P, 1)
        )
    ;   backlog(B, P, 2, _)
    ->  fetch_about(B, P, 2)
    ;   fetch(P, "facts")
    ).

backlog(Term, P, Place, Count) :-
    nonvar(Term),
    (   unarchived(Term)
    ->  Count = 0
    ;   number_of(Term, Thing),
        fetch(Thing, "thing"),
        (   waiting(Thing, P, Place, Waiting) -> Count = Waiting ; Count = 0 )
    ).

fetch_about(Term, P, Place) :-
    (   number_of(Term, Thing), waiting(Thing, P, Place, _)
    ->  ask_python(["about", Thing, P, Place]),
        retractall(waiting(Thing, P, Place, _))
    ;   true
    ).

number_of(a(Thing), Thing) :- !.
number_of(Thing, Thing) :- integer(Thing), Thing =\= 0.

% Witnesses and strangers are made up by the provers, and entities are numbered in order: see
% symbols.py.
unarchived(s(_, _)).
unarchived(Term) :-
    number_of(Term, Thing),
    Sort is Thing mod 4,
    (   Sort =:= 0 -> last_archived(Last), Thing > Last ; Sort < 3 ).

%!  note(+Note, +Finding) is det.
%   Keep a finding. Note is `note(Predicate, Topic, Mode)`.
note(note(P, Topic, Mode), Finding) :-
    assertz(noted(P, Topic, Mode, Finding)).

%!  depend(+Note, +Predicate, +Aspect) is det.
%   Drop the Note when that Aspect of the Predicate changes: the clauses that have it in their
%   `heads` or `bodies`, or its note on some topic.
depend(Note, P, Aspect) :-
    term_hash(P-Aspect-Note, Hash),
    (   depends(Hash, P, Aspect, Note) -> true ; assertz(depends(Hash, P, Aspect, Note)) ).

changed(old, _, _, _).
changed(new, P, Aspect, Mode) :-
    forall(retract(depends(_, P, Aspect, note(Q, Topic, Mode))),
           ( retractall(noted(Q, Topic, Mode, _)),
             changed(new, Q, Topic, Mode)
           )).

%!  justify(+Mode, +Literal, +Reason) is det.
%   Only the first reason is kept. Its premises were justified earlier, so no proof is circular.
justify(Mode, Literal, Reason) :-
    nb_getval(nelsp_reasons, Trie),
    (   trie_lookup(Trie, Mode-Literal, _) -> true ; trie_insert(Trie, Mode-Literal, Reason) ).

%!  justification(+Mode, +Literal, -Reason) is semidet.
%   A strict reason serves in either mode.
justification(Mode, Literal, Reason) :-
    nb_getval(nelsp_reasons, Trie),
    (   trie_lookup(Trie, strict-Literal, Strict)
    ->  Reason = Strict
    ;   trie_lookup(Trie, Mode-Literal, Reason)
    ).

%!  forget_conclusions is det.
%   Drop all tables and reasons.
forget_conclusions :-
    (   nb_current(nelsp_reasons, Trie)
    ->  nb_delete(nelsp_reasons),
        trie_destroy(Trie),
        abolish_private_tables
    ;   true
    ).

%!  start_concluding is det.
%   Call this before a search.
start_concluding :-
    (   nb_current(nelsp_reasons, _) -> true ; trie_new(Trie), nb_setval(nelsp_reasons, Trie) ).
