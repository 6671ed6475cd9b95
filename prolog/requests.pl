:- module(nelsp_requests, [exchange/3]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).  % compiles arithmetic, in the modules below too
:- use_module(session).
:- use_module(store).
:- use_module(plans).
:- use_module(derivation).
:- use_module(conflicts).
:- use_module(explanation).

/** <module> The one entry point for Python

A request is the text of a term `Changes-Effort-Task`. With the effort `shallow(_)` in place of
`thorough(_)`, only the core rules of a crowd are tried; with `direct(_)`, no transitive rule is
either. Conclusions last while the effort is the same. The reply is JSON: `["ok"|Result]`, `["budget"]`,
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
           ( engine_post(Engine, "[]-shallow(0)-nothing", _), engine_destroy(Engine) )).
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
run(Changes-Effort-Task, Result) :-
    maplist(update, Changes),
    % Tables that were cut off would not say so a second time.
    (   nb_current(nelsp_cut_off, 0), nb_current(nelsp_effort, Effort)
    ->  true
    ;   forget_conclusions,
        nb_setval(nelsp_effort, Effort),
        nb_setval(nelsp_cut_off, 0)
    ),
    start_concluding,
    start_ticking,
    task(Task, Result).

task(nothing, []).
task(inert(P), [Result]) :-
    (   is_inert(P) -> Result = 1 ; Result = 0 ).
task(solve(Mode, Wanted, Values, Goals), [CutOff|Derivation]) :-
    solutions(Mode, Wanted, Values, Goals, Solutions),
    nb_getval(nelsp_cut_off, CutOff),
    explain(Mode, Solutions, Derivation).
task(conflict(Mode, Clauses, Terms, Unchecked), [Doubt|Derivation]) :-
    conflict(Mode, Clauses, Terms, Unchecked, Verdict),
    (   Verdict = clash(Literals)
    ->  explain(Mode, [[]-Literals], Derivation)
    ;   Derivation = []
    ),
    (   Verdict == doubt -> Doubt = 1 ; nb_getval(nelsp_cut_off, Doubt) ).

% One solution for each value of Wanted; with nothing wanted, the first.
solutions(Mode, [], Values, Goals, Solutions) :-
    !,
    findall(Values-Goals, once(solve(Mode, Goals)), Solutions).
solutions(Mode, Wanted, Values, Goals, Solutions) :-
    setup_call_cleanup(trie_new(Seen),
                       findall(Values-Goals,
                               ( solve(Mode, Goals), trie_insert(Seen, Wanted) ),
                               Solutions),
                       trie_destroy(Seen)).
