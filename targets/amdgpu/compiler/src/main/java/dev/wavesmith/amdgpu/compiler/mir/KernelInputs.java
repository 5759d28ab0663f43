package dev.wavesmith.amdgpu.compiler.mir;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** The inputs that a kernel asks the hardware for, and the registers in which they arrive. */
public final class KernelInputs {
    /** What a callee or a shader has. */
    public static final KernelInputs NONE = new KernelInputs(Map.of(), 0, 0, 0);

    /** See {@link Feature#USER_SGPR_INIT_16_BUG}. */
    private static final int LEAST_INITIALIZED_SGPRS = 16;

    private static final int MOST_USER_SGPRS = 16;

    private final Map<Input, Registers> registers;
    private final int userSgprs;
    private final int preloadedDwords;
    private final int sgprs;

    private KernelInputs(Map<Input, Registers> registers, int userSgprs, int preloadedDwords, int sgprs) {
        this.preloadedDwords = preloadedDwords;
        this.registers = registers;
        this.userSgprs = userSgprs;
        this.sgprs = sgprs;
    }

    /** How many dwords of arguments fit the user SGPRs that these inputs leave. */
    public static int roomToPreload(Set<Input> inputs) {
        return MOST_USER_SGPRS - dwords(inputs, Input.Kind.USER);
    }

    /** Packs the inputs as the hardware does. */
    public static KernelInputs of(Set<Input> inputs, int preloadedDwords, Target target) {
        int user = dwords(inputs, Input.Kind.USER) + preloadedDwords;
        if (target.has(Feature.USER_SGPR_INIT_16_BUG) && target.isWave32()) {
            user = Math.max(user, LEAST_INITIALIZED_SGPRS - dwords(inputs, Input.Kind.SYSTEM));
        }
        Map<Input, Registers> registers = new EnumMap<>(Input.class);
        int nextUser = 0;
        int nextSystem = user;
        int nextVector = 0;
        for (Input input : Input.values()) {
            boolean isUsed = inputs.contains(input);
            if (input.kind() == Input.Kind.VECTOR) {
                if (isUsed) {
                    registers.put(input, Registers.vgpr(nextVector, 1));
                }
                nextVector += target.has(Feature.PACKED_WORKITEM_IDS) ? 0 : 1;
            } else if (isUsed && input.kind() == Input.Kind.USER) {
                registers.put(input, Registers.sgpr(nextUser, input.dwords()));
                nextUser += input.dwords();
            } else if (isUsed) {
                registers.put(input, Registers.sgpr(nextSystem++, 1));
            }
        }
        return new KernelInputs(registers, user, preloadedDwords, nextSystem);
    }

    private static int dwords(Set<Input> inputs, Input.Kind kind) {
        int total = 0;
        for (Input input : inputs) {
            total += input.kind() == kind ? input.dwords() : 0;
        }
        return total;
    }

    public boolean has(Input input) {
        return registers.containsKey(input);
    }

    public Registers registers(Input input) {
        return requireNonNull(registers.get(input), input.name());
    }

    /** How many dwords of the arguments, from the first, are in the last user SGPRs. */
    public int preloadedDwords() {
        return preloadedDwords;
    }

    public Registers preloaded(int dword) {
        return Registers.sgpr(userSgprs - preloadedDwords + dword, 1);
    }

    /** The user SGPRs, with any padding. */
    public int userSgprs() {
        return userSgprs;
    }

    /** All the SGPRs that the hardware writes. */
    public int sgprs() {
        return sgprs;
    }

    /** The VGPRs that the hardware writes. */
    public int vgprs() {
        int count = 0;
        for (Registers input : registers.values()) {
            count = input.isVector() ? Math.max(count, input.end() - Units.FIRST_VGPR) : count;
        }
        return count;
    }
}
