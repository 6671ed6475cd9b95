:- module(nelsp_requests, [reply/2]).
:- encoding(utf8).
:- use_module(library(solution_sequences)).
:- use_module(store).
:- use_module(derivation).
:- use_module(conflicts).
:- use_module(explanation).

/** <module> The one entry point for Python

A request is the text of a term. The reply is JSON: `["ok", Result]`, `["budget"]` or
`["error", Message]`.
*/

% An error would otherwise start the interactive tracer.
:- set_prolog_flag(debug_on_error, false).

%!  reply(+Request:string, -Reply:string) is det.
reply(Request, Reply) :-
    (   catch(( term_string(Term, Request), request(Term, Result) ), Error, true)
    ->  true
    ;   Error = request_failed
    ),
    (   var(Error)
    ->  format(string(Reply), '["ok",~w]', [Result])
    ;   ( Error = inference_limit_exceeded ; Error = error(resource_error(_), _) )
    ->  abolish_private_tables,
        Reply = "[\"budget\"]"
    ;   format(codes(Codes), '~W', [Error, [max_depth(8)]]),
        format(string(Reply), '["error",~w]', [Codes])
    ).

request(open(Store), []) :- open_store(Store).
request(close(Store), []) :- close_store(Store).
request(add(Store, Clauses, Things), []) :- add_clauses(Store, Clauses), add_things(Store, Things).
request(remove(Store, Clauses), []) :- remove_clauses(Store, Clauses).
request(block(Store, Exceptions), []) :- block(Store, Exceptions).
request(solve(Context, Wanted, Values, Goals, Budget), [Roots, Steps, CutOff]) :-
    within(Budget, solutions(Context, Wanted, Values, Goals, Solutions), CutOff),
    explain(Context, Solutions, Roots, Steps).
request(conflict(Context, Clauses, Terms, Unchecked, Budget), [Roots, Steps, Doubt]) :-
    within(Budget, conflict(Context, Clauses, Terms, Unchecked, Verdict), CutOff),
    (   Verdict = clash(Literals)
    ->  explain(Context, [[]-Literals], Roots, Steps)
    ;   Roots = [], Steps = []
    ),
    (   Verdict == doubt -> Doubt = 1 ; Doubt = CutOff ).

% One solution for each value of Wanted; with nothing wanted, the first.
solutions(Context, [], Values, Goals, Solutions) :-
    !,
    findall(Values-Goals, once(solve(Context, Goals)), Solutions).
solutions(Context, Wanted, Values, Goals, Solutions) :-
    findall(Values-Goals, distinct(Wanted, solve(Context, Goals)), Solutions).

within(Budget, Goal, CutOff) :-
    % Tables that were cut off would not say so a second time.
    (   nb_current(nelsp_cut_off, 1) -> abolish_private_tables ; true ),
    nb_setval(nelsp_cut_off, 0),
    % Python may interrupt only while this flag is set, so that no update is left half done.
    setup_call_cleanup(nb_setval(nelsp_busy, true),
                       once(call_with_inference_limit(Goal, Budget, Outcome)),
                       nb_setval(nelsp_busy, false)),
    (   Outcome == inference_limit_exceeded -> throw(Outcome) ; true ),
    nb_getval(nelsp_cut_off, CutOff).
