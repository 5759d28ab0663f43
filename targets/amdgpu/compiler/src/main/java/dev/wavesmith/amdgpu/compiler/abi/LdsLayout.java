package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A constant address for every LDS variable, and the amount of LDS that each entry point needs. It has to be made while
 * the code still names the variables, and may be read from several threads.
 *
 * <p>A variable that only entry points name is placed anew in each. One that a function beneath an entry point names is
 * <em>shared</em> if that costs no entry point any room: it has one address, the lowest that is free in all the entry
 * points that can reach it. Otherwise it too is placed anew in each kernel, and the function finds it in an {@link
 * LdsTable}. Variables of size zero stand for the <em>dynamic</em> LDS that a launch adds; all of them start where the
 * entry point's fixed part ends.
 */
public final class LdsLayout {
    private static final long NOT_FIXED = -1;
    private static final int WIDEST_ACCESS = 16;

    /** The LDS of one entry point, or of all the functions that no entry point reaches. */
    private static final class Allocation {
        final Set<GlobalVariable> variables = new LinkedHashSet<>();
        final Map<GlobalVariable, Long> addresses = new HashMap<>();
        /** From the start of each occupied range to its end. */
        final TreeMap<Long, Long> occupied = new TreeMap<>();

        long size;
        boolean usesDynamic;

        /** The lowest aligned address, from {@code start} up, at which so many bytes are free. */
        long firstFit(long start, long bytes, long alignment) {
            long address = start;
            for (Map.Entry<Long, Long> range : occupied.entrySet()) {
                if (range.getKey() >= address + bytes) {
                    break;
                }
                address = Math.max(address, DataLayout.alignUp(range.getValue(), alignment));
            }
            return address;
        }

        void occupy(long address, long bytes) {
            occupied.put(address, Math.max(address + bytes, occupied.getOrDefault(address, 0L)));
            size = Math.max(size, address + bytes);
        }
    }

    private final DataLayout layout;
    private final Map<Function, Allocation> entryFrames = new HashMap<>();
    /** Kept apart, so that an uncalled copy of each kernel's body, as clang emits, does not stack up their variables. */
    private final Allocation unreached = new Allocation();

    private final List<Allocation> frames = new ArrayList<>();
    private final Set<GlobalVariable> shared = new HashSet<>();
    private final Map<GlobalVariable, Long> sharedAddresses = new HashMap<>();

    private final Set<Function> reached = new HashSet<>();
    private @Nullable LdsTable table;

    private LdsLayout(IrModule module, @Nullable LdsUses uses, Set<GlobalVariable> placedPerKernel) {
        layout = module.dataLayout();
        List<GlobalVariable> variables = placeGdsAndListLds(module);
        makeFrames(module, uses);
        shared.removeAll(placedPerKernel);
        placeFixedSize(variables);
        placeDynamic(variables);
    }

    /** Lays the variables out and adds any table to the module, or reports an entry point that needs too much LDS. */
    public static LdsLayout of(IrModule module, Target target) {
        LdsUses uses = hasLds(module) ? new LdsUses(module) : null;
        LdsLayout result = new LdsLayout(module, uses, Set.of());
        if (uses != null && !result.shared.isEmpty()) {
            result = result.orTighter(module, uses);
        }
        for (Function function : module.definitions()) {
            Allocation frame = result.entryFrames.get(function);
            int limit = target.capacities().ldsBytes();
            if (frame != null && frame.size > limit) {
                throw function.error("'" + function.name() + "' needs " + frame.size + " bytes of LDS, but "
                        + target.gpu() + " has " + limit);
            }
        }
        return result;
    }

    private static boolean hasLds(IrModule module) {
        for (GlobalVariable variable : module.variables()) {
            if (variable.addressSpace() == AmdgpuSpace.LDS) {
                return true;
            }
        }
        return false;
    }

    /** This layout, unless a kernel needs less LDS when functions look their variables up. */
    private LdsLayout orTighter(IrModule module, LdsUses uses) {
        Set<GlobalVariable> movable = new LinkedHashSet<>(module.variables());
        movable.removeIf(variable -> !shared.contains(variable) || fixedAddress(variable) != NOT_FIXED);
        movable.removeAll(uses.namedByInitializers());
        entryFrames.forEach((entry, frame) -> {
            if (!LdsTable.canServe(entry, uses)) {
                movable.removeAll(frame.variables);
            }
        });
        LdsLayout tight = new LdsLayout(module, uses, movable);
        if (entryFrames.keySet().stream().allMatch(entry -> size(entry) <= tight.size(entry))) {
            return this;
        }
        tight.tabulate(module, uses, movable);
        return tight;
    }

    /** A variable that has come to lie at one address in all its kernels needs no column. */
    private void tabulate(IrModule module, LdsUses uses, Set<GlobalVariable> variables) {
        List<GlobalVariable> columns = new ArrayList<>();
        for (GlobalVariable variable : variables) {
            OptionalLong address = onlyAddress(variable);
            address.ifPresentOrElse(only -> sharedAddresses.put(variable, only), () -> columns.add(variable));
        }
        Map<Function, Map<GlobalVariable, Long>> rows = new LinkedHashMap<>();
        for (Function function : module.definitions()) {
            Allocation frame = entryFrames.get(function);
            if (frame != null && !Collections.disjoint(frame.variables, columns)) {
                rows.put(function, frame.addresses);
            }
        }
        table = columns.isEmpty() ? null : new LdsTable(module, uses, columns, rows);
    }

    /** Whether the variable is in LDS or GDS, and so has no symbol and no place in the object file. */
    public static boolean isOnChip(GlobalVariable variable) {
        return variable.addressSpace() == AmdgpuSpace.LDS || variable.addressSpace() == AmdgpuSpace.GDS;
    }

    /** The address of an LDS or GDS variable in a function that named it when the layout was made. It may add code. */
    public Value address(GlobalVariable variable, Function user) {
        Allocation frame = entryFrames.getOrDefault(user, reached.contains(user) ? null : unreached);
        if (frame == null && table != null && table.has(variable)) {
            return table.lookUp(variable, user);
        }
        Long own = frame == null ? null : frame.addresses.get(variable);
        Constants constants = user.module().constants();
        return constants.cast(
                Opcode.INTTOPTR,
                constants.i32(own == null ? sharedAddress(variable) : own.intValue()),
                variable.type());
    }

    /** The address of a GDS variable, or of an LDS variable that a callable function or an initializer names. */
    public int sharedAddress(GlobalVariable variable) {
        Long address = sharedAddresses.get(variable);
        if (address == null) {
            throw new IllegalArgumentException(variable + " was not in use here when LDS was laid out");
        }
        return address.intValue();
    }

    /** The address of a variable, if it is in use and has the same one in all functions. */
    public OptionalLong onlyAddress(GlobalVariable variable) {
        Set<Long> addresses = new HashSet<>();
        List<Allocation> users = usersOf(variable);
        if (users.size() > 1) {
            users.remove(unreached);
        }
        for (Allocation frame : users) {
            addresses.add(frame.addresses.getOrDefault(variable, sharedAddresses.get(variable)));
        }
        return addresses.size() == 1 ? OptionalLong.of(addresses.iterator().next()) : OptionalLong.empty();
    }

    /** The bytes that an entry point needs before any dynamic LDS; 0 for other functions. */
    public int size(Function function) {
        Allocation frame = entryFrames.get(function);
        return frame == null ? 0 : (int) frame.size;
    }

    public boolean usesDynamicLds(Function function) {
        Allocation frame = entryFrames.get(function);
        return frame != null && frame.usesDynamic;
    }

    private List<GlobalVariable> placeGdsAndListLds(IrModule module) {
        List<GlobalVariable> variables = new ArrayList<>();
        long gdsEnd = 0;
        for (Function function : module.definitions()) {
            gdsEnd = Math.max(gdsEnd, FunctionAttribute.GDS_BYTES.leastBytes(function));
        }
        for (GlobalVariable variable : module.variables()) {
            if (isOnChip(variable) && !variable.isDeclaration() && !(variable.initializer() instanceof Undefined)) {
                throw variable.error("'" + variable.name() + "' is in on-chip memory, which nothing initializes; "
                        + "its initializer must be poison or undef");
            }
            if (variable.addressSpace() == AmdgpuSpace.LDS) {
                variables.add(variable);
            } else if (variable.addressSpace() == AmdgpuSpace.GDS) {
                long address = DataLayout.alignUp(gdsEnd, layout.alignment(variable));
                sharedAddresses.put(variable, address);
                gdsEnd = address + sizeOf(variable);
            }
        }
        return variables;
    }

    private void makeFrames(IrModule module, @Nullable LdsUses uses) {
        List<Function> entries = new ArrayList<>();
        List<Function> callable = new ArrayList<>();
        for (Function function : module.definitions()) {
            (function.isKernel() || function.callingConvention().isShader() ? entries : callable).add(function);
        }
        for (Function entry : entries) {
            Allocation frame = new Allocation();
            frame.size = FunctionAttribute.LDS_BYTES.leastBytes(entry);
            entryFrames.put(entry, frame);
            frames.add(frame);
        }
        if (uses != null) {
            assignVariables(uses, entries, callable);
        }
    }

    private void assignVariables(LdsUses uses, List<Function> entries, List<Function> callable) {
        for (int i = 0; i < entries.size(); i++) {
            for (Function function : uses.reachableFrom(entries.get(i))) {
                frames.get(i).variables.addAll(uses.namedBy(function));
                reached.add(function);
            }
        }
        frames.add(unreached);
        shared.addAll(uses.namedByInitializers());
        for (Function function : callable) {
            (reached.contains(function) ? shared : unreached.variables).addAll(uses.namedBy(function));
        }
    }

    private void placeFixedSize(List<GlobalVariable> variables) {
        List<GlobalVariable> order = new ArrayList<>(variables);
        if (order.size() > 1) {
            order.sort(Comparator.comparing((GlobalVariable variable) -> fixedAddress(variable) != NOT_FIXED)
                    .thenComparing(shared::contains)
                    .thenComparingLong(this::alignmentOf)
                    .thenComparingLong(this::sizeOf)
                    .reversed());
        }
        for (Allocation frame : frames) {
            frame.occupy(0, frame.size);
        }
        for (GlobalVariable variable : order) {
            if (sizeOf(variable) == 0) {
                continue;
            }
            List<Allocation> users = usersOf(variable);
            if (shared.contains(variable)) {
                sharedAddresses.put(variable, placeInAll(variable, users));
            } else {
                for (Allocation frame : users) {
                    frame.addresses.put(variable, placeInAll(variable, List.of(frame)));
                }
            }
        }
    }

    private long placeInAll(GlobalVariable variable, List<Allocation> users) {
        long bytes = sizeOf(variable);
        long address = fixedAddress(variable);
        if (address == NOT_FIXED) {
            address = 0;
            for (long tried = -1; tried != address; ) {
                tried = address;
                for (Allocation frame : users) {
                    address = frame.firstFit(address, bytes, alignmentOf(variable));
                }
            }
        }
        for (Allocation frame : users) {
            frame.occupy(address, bytes);
        }
        return address;
    }

    /** Entry points that reach a shared dynamic variable are all padded to the size of the largest. */
    private void placeDynamic(List<GlobalVariable> variables) {
        List<GlobalVariable> dynamic = new ArrayList<>();
        List<Allocation> sharing = new ArrayList<>();
        long sharedStart = 0;
        long alignment = 1;
        for (GlobalVariable variable : variables) {
            if (sizeOf(variable) == 0) {
                dynamic.add(variable);
                alignment = Math.max(alignment, layout.alignment(variable));
                for (Allocation frame : usersOf(variable)) {
                    frame.usesDynamic = true;
                    frame.size = DataLayout.alignUp(frame.size, layout.alignment(variable));
                    if (shared.contains(variable)) {
                        sharing.add(frame);
                        sharedStart = Math.max(sharedStart, frame.size);
                    }
                }
            }
        }
        sharedStart = DataLayout.alignUp(sharedStart, alignment);
        for (Allocation frame : sharing) {
            frame.size = sharedStart;
        }
        for (GlobalVariable variable : dynamic) {
            sharedAddresses.put(variable, sharedStart);
            for (Allocation frame : usersOf(variable)) {
                frame.addresses.put(variable, frame.size);
            }
        }
    }

    private List<Allocation> usersOf(GlobalVariable variable) {
        List<Allocation> users = new ArrayList<>();
        for (Allocation frame : frames) {
            if (frame.variables.contains(variable)) {
                users.add(frame);
            }
        }
        return users;
    }

    /** As LLVM does, a variable is aligned for the widest access that fits it: code in the wild counts on that. */
    private long alignmentOf(GlobalVariable variable) {
        long rounded = Long.highestOneBit(Math.max(1, 2 * sizeOf(variable) - 1));
        return Math.max(layout.alignment(variable), Math.min(rounded, WIDEST_ACCESS));
    }

    private long sizeOf(GlobalVariable variable) {
        return variable.valueType().isSized() ? layout.allocationSize(variable.valueType()) : 0;
    }

    /** The address that {@code !absolute_symbol} dictates, if its range holds just one. */
    private static long fixedAddress(GlobalVariable variable) {
        MetadataNode range = variable.metadata("absolute_symbol");
        if (range == null || range.operandCount() != 2 || range.integer(0, NOT_FIXED) < 0) {
            return NOT_FIXED;
        }
        return range.integer(1, 0) == range.integer(0, 0) + 1 ? range.integer(0, 0) : NOT_FIXED;
    }
}
