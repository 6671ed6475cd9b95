:- module(nelsp_cases, [case_step/5, has_harmless_case/3]).
:- encoding(utf8).
:- use_module(terms).
:- use_module(store).
:- use_module(conflicts).

/** <module> The cases of a disjunction

A case is harmless if nothing that may follow from it leads to a clash. It then satisfies the
disjunction, and the other cases show nothing.
*/

%!  case_step(+Mode, +Group, ?Case, +Terms, -Step) is nondet.
%   A step of a forward search, to what a case of the disjunction Group says of the Terms.
case_step(Mode, Group, Case, Terms, step(Id, Head, Values, Goals)) :-
    sibling(Group, Id),
    rule_step(Mode, Id, [], step(Id, Head, Values, All)),
    memberchk(case(Group, Case, _, Terms), All),
    exclude(subsumes_term(promised(_)), All, Goals).

%!  has_harmless_case(+Mode, +Goals, +Judged) is semidet.
%   The Goals are those of one case, and another is harmless. The trie Judged saves repeating work.
has_harmless_case(Mode, Goals, Judged) :-
    member(case(Group, _, Others, Terms), Goals),
    member(Other, Others),
    \+ ( case_step(Mode, Group, Other, Terms, Step),
         take(Step, Mode, Head),
         ( is_absurd(Head) ; abstracted(Head, Literal), is_harmful(Mode, Literal, Judged) )
       ),
    !.

is_harmful(Mode, Literal, Judged) :-
    (   trie_lookup(Judged, harmful(Literal), _)
    ->  true
    ;   \+ trie_lookup(Judged, harmless(Literal), _),
        setup_call_cleanup(trie_new(Seen),
                           clashes(search(Mode, first, Seen), [fact(Literal)], Clashes),
                           trie_destroy(Seen)),
        (   Clashes == []
        ->  trie_insert(Judged, harmless(Literal)),
            fail
        ;   trie_insert(Judged, harmful(Literal))
        )
    ).
