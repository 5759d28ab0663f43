package dev.wavesmith.training;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;

import dev.wavesmith.counters.Counters;
import dev.wavesmith.training.Profile.CountedMethod;
import dev.wavesmith.training.Profile.CountedSwitch;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites classes so that they count their calls, branches and switches. The result has no stack maps. */
final class Instrumenter {
    private static final ClassDesc COUNTERS = ClassDesc.of(Counters.class.getName());
    private static final MethodTypeDesc COUNT = MethodTypeDesc.of(CD_void, CD_int);

    /** A longer method might pass the reach of a jump, which is 32 KB, once it counts. */
    private static final int LONGEST_CODE = 8000;

    private final ClassFile format = ClassFile.of(
            ClassFile.StackMapsOption.DROP_STACK_MAPS,
            ClassFile.DebugElementsOption.DROP_DEBUG,
            ClassFile.ShortJumpsOption.FAIL_ON_SHORT_JUMPS);
    private final Map<String, CountedMethod> methods = new HashMap<>();
    private int counters;

    Map<String, CountedMethod> methods() {
        return methods;
    }

    byte[] instrument(byte[] classFile) {
        ClassModel owner = format.parse(classFile);
        return format.transformClass(owner, (rewritten, member) -> {
            if (member instanceof MethodModel method && !method.methodName().equalsString(CLASS_INIT_NAME)) {
                String key = Profile.key(
                        owner.thisClass().asSymbol().descriptorString(),
                        method.methodName().stringValue(),
                        method.methodType().stringValue());
                rewritten.transformMethod(method, (parts, part) -> {
                    if (part instanceof CodeAttribute code && code.codeLength() <= LONGEST_CODE) {
                        parts.withCode(out -> methods.put(key, rewrite(code, out)));
                    } else {
                        parts.with(part);
                    }
                });
            } else {
                rewritten.with(member);
            }
        });
    }

    private CountedMethod rewrite(CodeAttribute code, CodeBuilder out) {
        CountedMethod method = new CountedMethod(code.codeLength(), count(out), new HashMap<>(), new HashMap<>());
        int index = 0;
        for (CodeElement element : code) {
            switch (element) {
                case BranchInstruction branch
                when isConditional(branch) -> {
                    method.branches().put(index, count(out));
                    count(out.with(branch));
                }
                case TableSwitchInstruction table -> {
                    method.switches().put(index, countCases(table.cases(), out));
                    out.with(table);
                }
                case LookupSwitchInstruction lookup -> {
                    method.switches().put(index, countCases(lookup.cases(), out));
                    out.with(lookup);
                }
                default -> out.with(element);
            }
            index += element instanceof Instruction instruction ? instruction.sizeInBytes() : 0;
        }
        return method;
    }

    private static boolean isConditional(BranchInstruction branch) {
        return branch.opcode().name().startsWith("IF");
    }

    /** Switches once more on the same key, only to count. */
    private CountedSwitch countCases(List<SwitchCase> cases, CodeBuilder out) {
        List<SwitchCase> twins = cases.stream()
                .map(original -> SwitchCase.of(original.caseValue(), out.newLabel()))
                .toList();
        Label otherwise = out.newLabel();
        Label end = out.newLabel();
        int first = count(out.dup().lookupswitch(otherwise, twins).labelBinding(otherwise));
        for (SwitchCase twin : twins) {
            count(out.goto_(end).labelBinding(twin.target()));
        }
        out.labelBinding(end);
        return new CountedSwitch(
                first, cases.stream().map(SwitchCase::caseValue).toList());
    }

    /** Counts in a new counter, and returns that. */
    private int count(CodeBuilder out) {
        out.loadConstant(counters).invokestatic(COUNTERS, "count", COUNT);
        return counters++;
    }
}
