:- module(nelsp_notes,
          [ noted/4, note/2, depend/3, changed/3,
            justify/3, justification/3, recalled/2, keep/2, may_be/2, untested/1,
            spared/1, start_concluding/0, forget_conclusions/0
          ]).
:- encoding(utf8).

/** <module> What the searches keep

A note is about a predicate, and lasts until a clause that it rests on changes. A conclusion lasts
until any clause changes.
*/

:- thread_local
    noted/4,            % Predicate, Topic, Mode, Finding
    depends/4,          % A hash of the rest, Predicate, what about it, the note that rests on that
    may_be/2,           % Two terms that may be one thing, in both orders: see nelsp_terms
    untested/1,         % A term that a search has used, and that may be some other
    spared/1.           % One that is no other as long as some case stays harmless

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

%!  changed(+Predicate, +Aspect, ?Mode) is det.
changed(P, Aspect, Mode) :-
    forall(retract(depends(_, P, Aspect, note(Q, Topic, Mode))),
           ( retractall(noted(Q, Topic, Mode, _)),
             changed(Q, Topic, Mode)
           )).

%!  justify(+Mode, +Literal, +Reason) is det.
%   Only the first reason is kept. Its premises were justified earlier, so no proof is circular.
justify(Level-_, Literal, Reason) :-
    nb_getval(nelsp_conclusions, Trie),
    (   trie_lookup(Trie, Level-Literal, _) -> true ; trie_insert(Trie, Level-Literal, Reason) ).

%!  justification(+Mode, +Literal, -Reason) is semidet.
%   A strict reason serves at either level.
justification(Level-_, Literal, Reason) :-
    nb_getval(nelsp_conclusions, Trie),
    (   trie_lookup(Trie, strict-Literal, Strict)
    ->  Reason = Strict
    ;   trie_lookup(Trie, Level-Literal, Reason)
    ).

%!  keep(+Key, +Value) is det.
keep(Key, Value) :-
    nb_getval(nelsp_conclusions, Trie),
    trie_update(Trie, Key, Value).

%!  recalled(+Key, -Value) is semidet.
recalled(Key, Value) :-
    nb_getval(nelsp_conclusions, Trie),
    trie_lookup(Trie, Key, Value).

%!  forget_conclusions is det.
forget_conclusions :-
    (   nb_current(nelsp_conclusions, Trie)
    ->  nb_delete(nelsp_conclusions),
        trie_destroy(Trie),
        retractall(may_be(_, _)),
        retractall(untested(_)),
        retractall(spared(_)),
        abolish_private_tables
    ;   true
    ).

%!  start_concluding is det.
%   Call this before a search.
start_concluding :-
    (   nb_current(nelsp_conclusions, _)
    ->  true
    ;   trie_new(Trie),
        nb_setval(nelsp_conclusions, Trie)
    ).
