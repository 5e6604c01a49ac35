// The built-in solver's thread. For each DIMACS file it sends back the variables that are true, or undefined if
// there is no solution. Any other outcome is an error, so that it can never be taken for a proof.
import { parentPort } from "node:worker_threads";
import { init, Z3_lbool } from "z3-solver";

const { Z3, em } = await init();

parentPort?.on("message", async (dimacs: Uint8Array) => {
  const config = Z3.mk_config();
  const context = Z3.mk_context(config);
  Z3.del_config(config);
  // This logic goes straight to Z3's SAT solver.
  const solver = Z3.mk_solver_for_logic(context, Z3.mk_string_symbol(context, "QF_FD"));
  Z3.solver_inc_ref(context, solver);
  // Z3.solver_from_string would copy the text to the stack, which a large formula overflows.
  const text = em._malloc(dimacs.length + 1);
  if (text === 0) throw new Error("out of memory");
  em.HEAPU8.set(dimacs, text);
  em.HEAPU8[text + dimacs.length] = 0;
  em._Z3_solver_from_string(context, solver, text);
  em._free(text);
  const outcome = await Z3.solver_check(context, solver);
  if (outcome === Z3_lbool.Z3_L_UNDEF) throw new Error(Z3.solver_get_reason_unknown(context, solver));
  const model =
    outcome === Z3_lbool.Z3_L_TRUE ? Z3.model_to_string(context, Z3.solver_get_model(context, solver)) : undefined;
  Z3.solver_dec_ref(context, solver);
  Z3.del_context(context);
  parentPort?.postMessage(model && Array.from(model.matchAll(/k!(\d+) -> true/g), ([, variable]) => Number(variable)));
});
