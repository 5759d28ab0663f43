package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a call of a whole-wave function an ordinary one, and puts the arguments of a chain call in {@link RegisterForm}:
 * after its function and lanes come the numbers of values for SGPRs and for VGPRs, the flags, those values, and any
 * fallback.
 */
public final class LowerGraphicsCalls implements ModulePass {
    public static final int FIRST_CHAIN_VALUE = 5;

    private static final int FLAGS = 4;
    private static final int FALLBACK_ARGUMENTS = 3;

    private final Target target;

    public LowerGraphicsCalls(Target target) {
        this.target = target;
    }

    @Override
    public void run(IrModule module) {
        boolean hasAny = false;
        for (Function function : module.functions()) {
            hasAny |= function.intrinsic() == Intrinsic.AMDGCN_CS_CHAIN
                    || function.intrinsic() == Intrinsic.AMDGCN_CALL_WHOLE_WAVE;
        }
        if (!hasAny) {
            return;
        }
        for (Function function : module.definitions()) {
            for (Instruction call : function.instructions(Opcode.CALL)) {
                if (call.is(Intrinsic.AMDGCN_CS_CHAIN)) {
                    flattenChain(call, module);
                } else if (call.is(Intrinsic.AMDGCN_CALL_WHOLE_WAVE)) {
                    callDirectly(call);
                }
            }
        }
    }

    private void flattenChain(Instruction call, IrModule module) {
        check(call);
        Builder b = Builder.before(call);
        RegisterForm form = new RegisterForm(target);
        List<Value> scalars = form.encode(b, call.operand(2), false);
        List<Value> vectors = form.encode(b, call.operand(3), false);
        List<Value> arguments = new ArrayList<>(List.of(
                call.operand(0), call.operand(1), b.i32(scalars.size()), b.i32(vectors.size()), call.operand(FLAGS)));
        FunctionType type = b.types()
                .function(Type.VOID, arguments.stream().map(Value::type).toList(), true);
        arguments.addAll(scalars);
        arguments.addAll(vectors);
        arguments.addAll(call.arguments().subList(FLAGS + 1, call.argumentCount()));
        b.call(module.declare(Intrinsic.AMDGCN_CS_CHAIN, type), arguments.toArray(new Value[0]));
        call.erase();
    }

    private void check(Instruction call) {
        CallingConvention caller = call.function().callingConvention();
        if (caller != CallingConvention.AMDGPU_CS && !caller.isChain()) {
            throw call.error("only a compute shader or a chain function can make a chain call");
        }
        boolean allocates = call.argumentCount() > FLAGS && !Patterns.isZero(call.operand(FLAGS));
        if (call.argumentCount() != FLAGS + 1 + (allocates ? FALLBACK_ARGUMENTS : 0)) {
            throw call.error("a chain call takes three more arguments if its flags are 1, and else none");
        }
        if (call.operand(1).type().bits() != target.waveSize()) {
            throw call.error("the lanes of a chain call must have " + target.waveSize() + " bits");
        }
    }

    /** The callee finds its first argument in EXEC. */
    private static void callDirectly(Instruction call) {
        Builder b = Builder.before(call);
        List<Value> arguments = new ArrayList<>(call.arguments());
        arguments.set(0, b.poison(Type.I1));
        FunctionType type = b.types()
                .function(call.type(), arguments.stream().map(Value::type).toList(), false);
        call.replaceWith(b.call(type, call.operand(0), arguments.toArray(new Value[0]))
                .setCallingConvention(CallingConvention.AMDGPU_GFX_WHOLE_WAVE)
                .setAttributeList(call.attributeList()));
    }
}
