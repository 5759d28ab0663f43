package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.run.device.GroupRunner;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.hsa.Dispatch;
import dev.wavesmith.run.hsa.RuntimeArgument;
import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One launch of a kernel on the interpreter. */
public final class Run {
    public static final String PLACEMENT = "where variables are placed";

    private static final int HIDDEN_ALIGNMENT = 8;

    /**
     * How to run.
     *
     * @param clipsSubGroups whether {@code get_max_sub_group_size} is at most the size of the work-group
     * @param strict whether to track undefined values and races, and fault on undefined behaviour; takes one thread
     * @param variant which legal implementation of floating point to be; see {@link Latitude}
     */
    public record Settings(RunLimits limits, int subGroupSize, boolean clipsSubGroups, boolean strict, int variant) {}

    /** The operands of an integer comparison; zeros for any other instruction. */
    public record Compared(long left, long right) {}

    private final Function kernel;
    private final Settings settings;
    private final Routine.Semantics semantics;
    private final Dispatch dispatch;
    private final MemorySpaces spaces;
    private final Latitude latitude;
    private final Segment local = new Segment(MemorySpaces.LOCAL_BASE);
    private final GlobalStorage globals;
    private final Map<Function, Routine> routines = new ConcurrentHashMap<>();
    private final IdentityHashMap<Storage, Shadow> shadows = new IdentityHashMap<>();
    private final AtomicLong phases = new AtomicLong();
    private final AtomicLong steps = new AtomicLong();
    private final int[] argumentOffsets;
    private final int hiddenOffset;
    private final long kernarg;
    private final long packet;
    private final boolean hasSubGroupOperations;
    private @Nullable String doubt;

    public Run(
            Function kernel,
            Launch launch,
            List<LaunchArgument> arguments,
            Settings settings,
            Routine.Semantics semantics,
            boolean hasSubGroupOperations) {
        this.kernel = kernel;
        this.settings = settings;
        this.semantics = semantics;
        this.hasSubGroupOperations = hasSubGroupOperations;
        dispatch = new Dispatch(launch, arguments, 0);
        spaces = new MemorySpaces(kernel.module());
        latitude = new Latitude(settings.variant(), kernel);
        argumentOffsets = new int[kernel.arguments().size()];
        int dynamicLocal =
                arguments.size() > argumentOffsets.length && arguments.getLast() instanceof LaunchArgument.Local last
                        ? last.size()
                        : 0;
        globals = new GlobalStorage(kernel.module(), spaces, dispatch.memory(), local, dynamicLocal);
        hiddenOffset = layOutArguments();
        ByteStorage segment = new ByteStorage(hiddenOffset + RuntimeArgument.BLOCK_SIZE);
        for (int index = 0; index < argumentOffsets.length; index++) {
            writeArgument(segment, index, arguments.get(index));
        }
        dispatch.writeHiddenArguments(segment, hiddenOffset);
        kernarg = dispatch.memory().allocate("the kernel's arguments", segment, RuntimeArgument.BLOCK_SIZE, false);
        packet = dispatch.allocatePacket(kernarg, 0);
    }

    /** The type of what the caller passes for a parameter: for {@code byval} and {@code byref}, the pointee. */
    public static Type passedType(Argument parameter) {
        Type pointee =
                parameter.attributes().type(parameter.attributes().has(Marker.BYVAL) ? Marker.BYVAL : Marker.BYREF);
        return pointee == null ? parameter.type() : pointee;
    }

    private int layOutArguments() {
        DataLayout layout = kernel.module().dataLayout();
        long end = 0;
        for (int index = 0; index < argumentOffsets.length; index++) {
            Type type = passedType(kernel.argument(index));
            long stated = type == kernel.argument(index).type()
                    ? 0
                    : kernel.argument(index).attributes().alignmentOr(0);
            argumentOffsets[index] =
                    Math.toIntExact(DataLayout.alignUp(end, stated == 0 ? layout.alignment(type) : stated));
            end = argumentOffsets[index] + layout.allocationSize(type);
        }
        return Math.toIntExact(DataLayout.alignUp(end, HIDDEN_ALIGNMENT));
    }

    private void writeArgument(ByteStorage segment, int index, LaunchArgument argument) {
        Type type = kernel.argument(index).type();
        if (argument instanceof LaunchArgument.ByValue value) {
            System.arraycopy(
                    value.bytes().array(),
                    0,
                    segment.array(),
                    argumentOffsets[index],
                    value.bytes().size());
            return;
        }
        long pointer = dispatch.pointer(index);
        if (argument instanceof LaunchArgument.Local size) {
            pointer = spaces.fromFlat(type.addressSpace(), local.allocate("argument " + (index + 1), size.size(), 1));
        }
        segment.store(
                argumentOffsets[index],
                (int) Math.min(Long.BYTES, kernel.module().dataLayout().storeSize(type)),
                pointer);
    }

    /** Runs every work-group. */
    public void execute() {
        int threads = settings.strict() ? 1 : settings.limits().threads();
        GroupRunner.run(
                launch(),
                threads,
                () -> id -> steps.addAndGet(new InterpretedGroup(this, id, local.fresh()).execute()));
    }

    public Function kernel() {
        return kernel;
    }

    public Launch launch() {
        return dispatch.launch();
    }

    public Dispatch dispatch() {
        return dispatch;
    }

    public MemorySpaces addressSpaces() {
        return spaces;
    }

    public int subGroupSize() {
        return settings.subGroupSize();
    }

    public long maxSubGroupSize() {
        return settings.clipsSubGroups()
                ? Math.min(subGroupSize(), launch().group().volume())
                : subGroupSize();
    }

    public long kernargAddress() {
        return kernarg;
    }

    public long hiddenArgumentsAddress() {
        return kernarg + hiddenOffset;
    }

    public long packetAddress() {
        return packet;
    }

    public Function functionAt(long address) {
        return globals.functionAt(address);
    }

    public boolean isStrict() {
        return settings.strict();
    }

    /** Ends a strict run. Any other goes on with the bits that happen to be there, as hardware would. */
    public void undefinedBehaviour(String what) {
        if (settings.strict()) {
            throw new Fault(Fault.Kind.TRAP, what);
        }
    }

    public synchronized void print(String text) {
        settings.limits().output().accept(text);
    }

    /** How many instructions all work-items together have run. */
    public long steps() {
        return steps.get();
    }

    /** The instructions but the phis that a strict run has carried out, each with the operands that it last compared. */
    public Map<Instruction, Compared> path() {
        Map<Instruction, Compared> path = new HashMap<>();
        for (Routine routine : routines.values()) {
            for (Step step : routine.steps) {
                if (step.hasRun) {
                    path.put(step.instruction, new Compared(step.left, step.right));
                }
            }
        }
        return path;
    }

    /** What else the results of a strict run may depend on, besides its inputs and its {@link Latitude}. */
    public @Nullable String doubt() {
        return doubt;
    }

    /** Whether a variant other than the first had any choice to make. If not, all variants are the same. */
    public boolean usedLatitude() {
        return latitude.wasUsed();
    }

    /** Notes that a pointer's bits have become data. Only the addresses of arguments are the same on every device. */
    public void expose(int addressSpace, long pointer) {
        if (!settings.strict() || pointer == 0) {
            return;
        }
        Allocation allocation = dispatch.memory().nearest(pointer);
        boolean isOwn = allocation != null && !allocation.name().startsWith("argument ");
        boolean isNarrow = kernel.module().dataLayout().pointerBits(addressSpace) < Long.SIZE;
        if (isOwn || isNarrow || MemorySpaces.isLocal(pointer) || MemorySpaces.isPrivate(pointer)) {
            noteDoubt(PLACEMENT);
        }
    }

    /** What a strict run knows about a buffer or an image; null for any other run. */
    public @Nullable Shadow shadowOf(Storage storage) {
        return settings.strict() ? shadows.computeIfAbsent(storage, _ -> new Shadow("an image", false)) : null;
    }

    @Nullable
    Shadow shadowOf(Allocation allocation) {
        return settings.strict()
                ? shadows.computeIfAbsent(allocation.storage(), _ -> new Shadow(allocation.name(), false))
                : null;
    }

    /** Notes something besides the inputs that the results may depend on. */
    public void noteDoubt(String dependence) {
        doubt = dependence;
    }

    Latitude latitude() {
        return latitude;
    }

    GlobalStorage globals() {
        return globals;
    }

    long argumentAddress(int index) {
        return kernarg + argumentOffsets[index];
    }

    RunLimits limits() {
        return settings.limits();
    }

    long nextPhase() {
        return phases.incrementAndGet();
    }

    boolean hasSubGroupOperations() {
        return hasSubGroupOperations;
    }

    Routine routine(Function function) {
        return routines.computeIfAbsent(function, _ -> new Routine(function, this, semantics));
    }
}
