package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.legalize.Flow;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Local memory starts out undefined in Vulkan. The first work-item of each group copies the initializers of the local
 * variables that a kernel uses from constant memory, and the others wait. Expects no constant expressions.
 */
public final class InitializeLocals implements ModulePass {
    private static final int AXES = 3;

    @Override
    public void run(IrModule module) {
        Map<GlobalVariable, GlobalVariable> patterns = new HashMap<>();
        for (Function kernel : module.definitions()) {
            Set<GlobalVariable> used = new LinkedHashSet<>();
            for (Instruction user : kernel.instructions()) {
                for (Value operand : user.operands()) {
                    if (operand instanceof GlobalVariable variable && needsInitializing(variable)) {
                        used.add(variable);
                    }
                }
            }
            if (!used.isEmpty()) {
                initialize(kernel, used, patterns);
            }
        }
    }

    private static boolean needsInitializing(GlobalVariable variable) {
        return Spaces.of(variable) == SpirSpace.LOCAL
                && !variable.isDeclaration()
                && !(variable.initializer() instanceof Undefined);
    }

    private static void initialize(
            Function kernel, Set<GlobalVariable> variables, Map<GlobalVariable, GlobalVariable> patterns) {
        Instruction start = kernel.entry().first();
        Builder b = Builder.before(start);
        Value ids = b.i32(0);
        for (int axis = 0; axis < AXES; axis++) {
            ids = Scalars.or(b, ids, new VulkanPrimitives().query(b, Builtin.GET_LOCAL_ID, axis));
        }
        Instruction barrier = Primitive.LOCAL_BARRIER.call(b, Type.VOID);
        Flow.ifThen(b, barrier, b.placeBefore(barrier).icmp(Predicate.EQ, ids, 0), "initialize");
        for (GlobalVariable variable : variables) {
            Value size = b.i64(b.dataLayout().allocationSize(variable.valueType()));
            AttributeSet aligned =
                    AttributeSet.of(Attribute.of("align", b.dataLayout().alignment(variable)));
            AttributeList attributes = AttributeList.EMPTY.withParameter(0, aligned);
            if (Objects.requireNonNull(variable.initializer()).isZero()) {
                b.intrinsic(Intrinsic.MEMSET, Type.VOID, variable, b.i8(0), size, b.bool(false))
                        .setAttributeList(attributes);
            } else {
                Value pattern = patterns.computeIfAbsent(variable, InitializeLocals::pattern);
                b.intrinsic(Intrinsic.MEMCPY, Type.VOID, variable, pattern, size, b.bool(false))
                        .setAttributeList(attributes.withParameter(1, aligned));
            }
        }
    }

    private static GlobalVariable pattern(GlobalVariable variable) {
        IrModule module = variable.module();
        GlobalVariable pattern =
                module.addVariable(variable.name() + ".initial", variable.valueType(), SpirSpace.CONSTANT);
        pattern.setLinkage(Linkage.PRIVATE);
        pattern.setConstant(true);
        pattern.setAlignment(module.dataLayout().alignment(variable));
        pattern.setInitializer(variable.initializer());
        pattern.setPosition(variable.position());
        return pattern;
    }
}
