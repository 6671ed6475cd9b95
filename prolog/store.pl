:- module(nelsp_store,
          [ update/1, fact/2, held_fact/2, stocked/1, fact_count/2, rule/5, trigger/6,
            rule_with_id/5, trigger_with_id/6, other_rule/5, is_wide/2, sibling/2, thing/1,
            most_things/1, blocked/2, unchecked/1, unlinked/1, fetch/2, fetch_thing/1,
            ask_python/1, archived/0, role/1, computed/1
          ]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(links).

/** <module> The clauses of one theory

All is local to the theory's engine. If the theory has an archive, its clauses are fetched from
Python when a search first needs them.

  - The mode of a search is `Level-Kind`. The level is `strict`, or `default` if generic statements
    apply. The kind is `proof`, or `possible` for a search that takes each case of a disjunction.
  - A rule is `rule(Id, Mode, Head, Values, Goals, Rank, Links)`. It serves the modes that unify
    with its own. Values lists its variables.
  - The rank is `core` for the background and what is supposed, and else `other`. Where many other
    rules use one predicate, it is wide, and nelsp_index finds them by their links.
*/

:- thread_local
    stored_fact/5,      % Predicate, First, Second, Rest, Id
    relation/2,         % Predicate, the name of the relation that holds its facts
    stored_rule/7,      % Predicate, Mode, Id, Head, Values, Goals, Rank
    stored_trigger/7,   % Predicate, Mode, Id, Literal, Head, Values, Others
    core_rule/6,        % as stored_rule
    core_trigger/7,     % as stored_trigger
    sibling/2,          % A disjunction, the Id of a clause for one of its cases
    stored_thing/1,
    blocked/2,          % Generic, Terms
    unchecked/1,        % The Id of a clause whose check was cut off
    role/1,             % The predicate for a role of events
    computed/1,         % That for a count or a superlative
    archived/0,
    last_archived/1,    % the greatest number of an entity in the archive
    archived_facts/2,   % Predicate, roughly how many
    unlinked/1,         % The predicate for the members of a count, which is in no closure
    wide/2,             % Predicate, heads or bodies
    uses/3,             % Predicate, heads or bodies, in how many other rules
    fetched/2,          % Predicate or thing, what has been fetched for it
    waiting/4.          % Thing, Predicate, Place, the number of statements in the archive

%!  update(+Change) is det.
%   Change is `new(Change)`, or `old(Change)` if it only brings in what the archive held all along.
update(new(Change)) :-
    forget_conclusions,
    change(Change, new).
update(old(Change)) :-
    change(Change, old).

change(fact(Id, Literal), Age) :-
    Literal = l(P, A, B, Rest),
    stock(P, Age, Name),
    Fact =.. [Name, A, B, Rest, Id],
    assertz(Fact),
    (   Age == new -> Count = 1 ; Count = 0 ),  % the archive gives its own counts
    mention_all(Literal, Count).
change(rule(Id, Mode, Head, Values, Goals, Rank, Links), Age) :-
    arg(1, Head, P),
    assertz(stored_rule(P, Mode, Id, Head, Values, Goals, Rank)),
    (   Rank == core -> assertz(core_rule(P, Mode, Id, Head, Values, Goals)) ; true ),
    add_links(Links, Rank, Id),
    (   Age-Rank == new-other -> forget_lookups ; true ),
    (   has_side(Links, heads) -> joined(Age, Rank, P, heads, Mode) ; aged(Age, P, heads, Mode) ),
    (   Goals = [provided(_)|_], \+ unlinked(P) -> assertz(unlinked(P)) ; true ),
    forall(member(case(Group, _, _, _), Goals), assertz(sibling(Group, Id))),
    forall(sets_off(Mode, P, Goals, Literal, Others),
           ( arg(1, Literal, Q),
             assertz(stored_trigger(Q, Mode, Id, Literal, Head, Values, Others)),
             (   Rank == core
             ->  assertz(core_trigger(Q, Mode, Id, Literal, Head, Values, Others))
             ;   true
             ),
             joined(Age, Rank, Q, bodies, Mode)
           )).
change(remove(Id, l(P, A, B, Rest)), Age) :-
    (   retract(stored_rule(_, Mode, Id, _, _, _, Rank))
    ->  (   Rank == other -> forget_lookups ; true ),
        retractall(core_rule(_, _, Id, _, _, _)),
        retractall(core_trigger(_, _, Id, _, _, _, _)),
        retractall(sibling(_, Id)),
        remove_links(Id),
        aged(Age, P, heads, Mode),
        forall(retract(stored_trigger(Q, _, Id, _, _, _, _)), aged(Age, Q, bodies, Mode))
    ;   relation(P, Name),
        Fact =.. [Name, A, B, Rest, Id],
        retractall(Fact)
    ).
change(archived(Last), _) :-
    assertz(archived),
    assertz(last_archived(Last)).
change(lacks(P, Needs), _) :-
    forall(member(What, Needs), assertz(fetched(P, What))).
change(stock(P), Age) :-
    stock(P, Age, _).
change(wide(P, Side), _) :-
    widen(P, Side).
change(role(P), _) :-
    assertz(role(P)).
change(computed(P), _) :-
    assertz(computed(P)).
change(thing(Term), _) :-
    assertz(stored_thing(Term)).
change(waiting(Thing, P, Place, Count), _) :-
    assertz(waiting(Thing, P, Place, Count)),
    mention(Thing, P, Place, Count).
change(number(N, P, Place), _) :-
    mention(q(N, []), P, Place, 0).
change(count(P, Count), _) :-
    assertz(archived_facts(P, Count)).
change(links(Links), _) :-
    add_waiting_links(Links).
change(unchecked(Ids), _) :-
    forall(member(Id, Ids), assertz(unchecked(Id))).
change(forget_witnesses, _) :-
    forget_witnesses.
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
    aged(Age, P, heads, _).

aged(old, _, _, _).
aged(new, P, Aspect, Mode) :-
    changed(P, Aspect, Mode).

% A rule that the index finds changes no plan. Any thing may be asked for its identity, so the
% rules for predicates 1 and 2 are always indexed.
joined(Age, Rank, P, Side, Mode) :-
    (   Rank == core
    ->  aged(Age, P, Side, Mode)
    ;   wide(P, Side)
    ->  true
    ;   unlinked(P)
    ->  aged(Age, P, Side, Mode)
    ;   (   retract(uses(P, Side, Before)) -> Uses is Before + 1 ; Uses = 1 ),
        assertz(uses(P, Side, Uses)),
        (   ( most_listed(Side, Most), Uses > Most, Age == new ; between(1, 2, P) )
        ->  widen(P, Side),
            aged(Age, P, Side, _)
        ;   aged(Age, P, Side, Mode)
        )
    ).

% Each rule that is listed for a body is tried on each new literal.
most_listed(heads, 32).
most_listed(bodies, 12).

widen(P, Side) :-
    (   wide(P, Side) -> true ; assertz(wide(P, Side)) ).

% A new Literal can make the clause fire, if the Others hold. A generic statement is followed
% forwards only if it denies something. Else it would itself be to blame for what follows.
sets_off(Mode, P, Goals, Literal, Others) :-
    \+ ( Mode \= strict-_, P =\= 0 ),
    \+ memberchk(tied(_, _, _, _), Goals),
    \+ memberchk(marked(_), Goals),
    (   Literal = l(_, _, _, _),
        select(Literal, Goals, Others)
    ;   Goals = [_, exceeds(_, _, l(Q, _, B, Rest))],
        Literal = l(Q, _, B, Rest),
        Others = Goals
    ).

%!  fact(?Literal, -Id) is nondet.
%   The predicate must be given.
fact(l(P, A, B, Rest), Id) :-
    (   integer(A), fetched(A, "thing"), \+ waiting(A, P, 1, _) -> true
    ;   archived -> fetch_facts(P, A, B, Rest)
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

%!  fact_count(+Predicate, -Count) is det.
%   Roughly.
fact_count(P, Count) :-
    (   stocked(P)
    ->  fetch(P, "count"),
        relation(P, Name),
        functor(Fact, Name, 4),
        (   predicate_property(Fact, number_of_clauses(Held)) -> true ; Held = 0 ),
        (   archived_facts(P, Archived) -> Count is max(Held, Archived) ; Count = Held )
    ;   Count = 0
    ).

%!  is_wide(+Predicate, +Side) is semidet.
%   Many rules have it in their `heads`, or their `bodies`.
is_wide(P, heads) :-
    fetch(P, "heads"),
    wide(P, heads).
is_wide(P, bodies) :-
    fetch(P, "bodies"),
    wide(P, bodies).

%!  rule(+Mode, ?Head, -Id, -Values, -Goals) is nondet.
%   For a wide predicate, only the core rules.
rule(Mode, Head, Id, Values, Goals) :-
    arg(1, Head, P),
    (   is_wide(P, heads)
    ->  core_rule(P, Mode, Id, Head, Values, Goals)
    ;   stored_rule(P, Mode, Id, Head, Values, Goals, _)
    ).

%!  other_rule(+Mode, ?Head, -Id, -Values, -Goals) is nondet.
%   All the rules that are not core, however many there are.
other_rule(Mode, Head, Id, Values, Goals) :-
    arg(1, Head, P),
    fetch(P, "all heads"),
    stored_rule(P, Mode, Id, Head, Values, Goals, other).

%!  trigger(+Mode, ?Literal, -Id, -Head, -Values, -Others) is nondet.
%   Clause Id gives Head from Literal and the Others. For a wide predicate, only the core rules.
trigger(Mode, Literal, Id, Head, Values, Others) :-
    arg(1, Literal, P),
    (   is_wide(P, bodies)
    ->  core_trigger(P, Mode, Id, Literal, Head, Values, Others)
    ;   stored_trigger(P, Mode, Id, Literal, Head, Values, Others)
    ).

%!  rule_with_id(+Id, ?Mode, ?Head, ?Values, ?Goals) is semidet.
rule_with_id(Id, Mode, Head, Values, Goals) :-
    stored_rule(_, Its, Id, Conclusion, Variables, Body, _),
    !,
    Its-Conclusion-Variables-Body = Mode-Head-Values-Goals.

%!  trigger_with_id(+Id, ?Mode, ?Literal, -Head, -Values, -Others) is nondet.
trigger_with_id(Id, Mode, Literal, Head, Values, Others) :-
    stored_trigger(_, Its, Id, Condition, Head, Values, Others),
    Its-Condition = Mode-Literal.

%!  thing(-Term) is nondet.
%   The range of the variables that no literal restricts.
thing(Term) :-
    fetch(0, "everything"),
    stored_thing(Term).

%!  most_things(-Number) is det.
%   The theory mentions no more things than this.
most_things(Number) :-
    (   predicate_property(stored_thing(_), number_of_clauses(Held)) -> true ; Held = 0 ),
    (   last_archived(Last) -> Number is Held + Last // 4 ; Number = Held ).

%!  fetch(+Subject, +What) is det.
fetch(Subject, What) :-
    (   archived, \+ fetched(Subject, What)
    ->  ask_python([What, Subject]),
        assertz(fetched(Subject, What))
    ;   true
    ).

%!  fetch_thing(+Term) is det.
%   Learn with which predicates the archive has facts about it.
fetch_thing(Term) :-
    (   archived, \+ unarchived(Term), number_of(Term, Thing) -> fetch(Thing, "thing") ; true ).

%!  ask_python(+Need) is det.
ask_python(Need) :-
    uncounted(( ask_python(Need, Changes), maplist(update, Changes) )).

% Fetch by the argument of which less is said.
fetch_facts(P, A, B, Rest) :-
    (   ( fetched(P, "facts") ; \+ stocked(P) )
    ->  true
    ;   backlog(A, P, 1, First)
    ->  (   First > 8, backlog(B, P, 2, Second), Second < First
        ->  fetch_about(B, P, 2)
        ;   fetch_about(A, P, 1)
        )
    ;   backlog(B, P, 2, _)
    ->  fetch_about(B, P, 2)
    ;   nonvar(Rest), member(C, Rest), backlog(C, P, 3, _)
    ->  fetch_about(C, P, 3)
    ;   placed(l(P, A, B, Rest), Place, Term), nonvar(Term), Term = q(N, []), integer(N)
    ->  fetch_number(N, [P, Place, N])
    ;   placed(l(P, A, B, Rest), Place, Term), is_number(Term)
    ->  fetch_number(P, [P, Place])  % the index does not tell other numbers apart
    ;   fetch(P, "facts")
    ).

fetch_number(Key, Subject) :-
    (   fetched(Key, Subject)
    ->  true
    ;   ask_python(["number"|Subject]),
        assertz(fetched(Key, Subject))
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

% Witnesses and strangers are made up by the provers, and entities are numbered in order: see
% symbols.py.
unarchived(s(_, _)).
unarchived(Term) :-
    number_of(Term, Thing),
    Sort is Thing mod 4,
    (   Sort =:= 0 -> last_archived(Last), Thing > Last ; Sort < 3 ).
