:- module(nelsp_requests, [exchange/3]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).  % compiles arithmetic, in the modules below too
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(links).
:- use_module(store).
:- use_module(restrictions).
:- use_module(plans).
:- use_module(derivation).
:- use_module(conflicts).
:- use_module(identities).
:- use_module(relevance).
:- use_module(explanation).

/** <module> The one entry point for Python

A request is the text of a term `Changes-Task`. The reply is JSON: `["ok"|Result]`, `["budget"]`,
`["error", Message]`, or a question of nelsp_session.
*/

:- dynamic engine_of/2.

%!  exchange(+Theory:string, +Message:string, -Reply:string) is det.
%   Pass a message to the engine of a theory, which is made at its first message. The empty message
%   frees it.
exchange(Theory, "", "") :-
    !,
    atom_string(Name, Theory),
    forall(retract(engine_of(Name, Engine)),
           % A search that is still waiting must be given up first.
           ( engine_post(Engine, "[]-nothing", _), engine_destroy(Engine) )).
exchange(Theory, Message, Reply) :-
    atom_string(Name, Theory),
    (   engine_of(Name, Engine)
    ->  true
    ;   engine_create(Answer, serve(Answer), Engine),
        assertz(engine_of(Name, Engine))
    ),
    engine_post(Engine, Message, Reply).

serve(Reply) :-
    set_prolog_flag(debug_on_error, false),  % an error would start the interactive tracer
    start_linking,
    repeat,
    engine_fetch(Message),
    reply(read(Message), Reply).

reply(Request, Reply) :-
    catch(( run(Request, Result) -> true ; throw(request_failed) ), Error, true),
    (   var(Error)
    ->  atomics_to_string(['["ok"'|Result], ',', Open),  % several times quicker than format/3
        string_concat(Open, ']', Reply)
    ;   forget_conclusions,
        failure(Error, Reply)
    ).

failure(superseded(Request), Reply) :-
    !,
    reply(Request, Reply).
failure(error(resource_error(_), _), "[\"budget\"]") :-
    !.
failure(Error, Reply) :-
    format(codes(Codes), '~W', [Error, [max_depth(8)]]),
    format(string(Reply), '["error",~w]', [Codes]).

run(read(Message), Result) :-
    term_string(Request, Message),
    run(Request, Result).
run(Changes-Task, Result) :-
    maplist(update, Changes),
    % Tables that were cut off would not say so a second time.
    (   nb_current(nelsp_cut_off, 0) -> true ; forget_conclusions, nb_setval(nelsp_cut_off, 0) ),
    start_concluding,
    start_ticking,
    catch(task(Task, Result), error(type_error(acyclic_term, _), _), acyclic_task(Task, Result)).

%   The occurs check is slow, so it is turned on only for a task that has built a cyclic term.
acyclic_task(Task, Result) :-
    forget_conclusions,
    start_concluding,
    setup_call_cleanup(set_prolog_flag(occurs_check, true),
                       once(task(Task, Result)),
                       set_prolog_flag(occurs_check, false)).

task(nothing, []).
task(inert(Mode, P), [Result]) :-
    (   is_inert(Mode, P), \+ limits_things(Mode) -> Result = 1 ; Result = 0 ).
task(has_facts(P), [Result]) :-
    (   has_facts(P) -> Result = 1 ; Result = 0 ).
task(solve(Level, Wanted, Values, Goals), [CutOff|Derivation]) :-
    solutions(Level-proof, Wanted, Values, Goals, Solutions),
    nb_getval(nelsp_cut_off, CutOff),
    explain(Level-proof, Solutions, Derivation).
task(possible(Level, Wanted, Goals), [Open|Terms]) :-
    with_identities(solutions(Level-possible, Wanted, Wanted, Goals, Solutions)),
    findall(Term, ( member(Row-_, Solutions), ground(Row), \+ memberchk(s(_, _), Row),
                    member(Term, Row) ),
            Found),
    (   member(Row-_, Solutions), member(Term, Row), var(Term) -> Open = 1 ; Open = 0 ),
    values(Found, 0, _, Terms, []).
task(may_clash(Clauses), [Result]) :-
    (   may_clash(Clauses) -> Result = 1 ; Result = 0 ).
task(conflict(Level, Clauses, Terms), [CutOff|Derivation]) :-
    conflict(Level, Clauses, Terms, Clashes),
    nb_getval(nelsp_cut_off, CutOff),
    findall([]-Clash, member(Clash, Clashes), Solutions),
    explain(Level-proof, Solutions, Derivation).
task(relevant(Level, Extent, Clauses), [Limited, Count, TiedCount|Rest]) :-
    relevant(Level, Extent, Clauses, found(Limited, Ids, Tied, Instances)),
    length(Ids, Count),
    length(Tied, TiedCount),
    append(Tied, Marks),
    phrase(( values(Marks, 0, _), foldl(instance, Instances) ), Listed),
    append(Ids, Listed, Rest).

instance(Id-Terms) -->
    [Id, Count],
    values(Terms, 0, Count).

% One solution for each value of Wanted; with nothing wanted, the first.
solutions(Mode, [], Values, Goals, Solutions) :-
    !,
    findall(Values-Goals, once(( at_once(Mode, Goals) ; solve(Mode, Goals) )), Solutions).
solutions(Mode, Wanted, Values, Goals, Solutions) :-
    (   Mode = _-proof -> restricted(Wanted, constant, Only) ; Only = [] ),
    setup_call_cleanup(trie_new(Seen),
                       ( findall(Wanted-Rank-(Values-Goals),
                                 ( solve(Mode, Only, Goals),
                                   rank(Values, Rank),
                                   trie_insert(Seen, Wanted-Rank)
                                 ),
                                 Ranked),
                         convlist(plainest(Seen), Ranked, Solutions)
                       ),
                       trie_destroy(Seen)).

% A proof about a stated thing is shorter than one about a thing that a rule posits for it.
rank(Values, Rank) :-
    (   member(Value, Values), nonvar(Value), Value = s(_, _) -> Rank = posited ; Rank = stated ).

plainest(Seen, Wanted-Rank-Solution, Solution) :-
    (   Rank == stated -> true ; \+ trie_lookup(Seen, Wanted-stated, _) ).

% A table would hold all that is in a country before it gave the first.
at_once(Mode, [Literal]) :-
    Literal = l(P, _, _, _),
    \+ ground(Literal),
    plan(Mode, P, _),
    by_way(Mode, Literal).
