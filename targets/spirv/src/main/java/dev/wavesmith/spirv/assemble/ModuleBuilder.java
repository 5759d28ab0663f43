package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Enumerants.AddressingModel;
import dev.wavesmith.spirv.grammar.Enumerants.LinkageType;
import dev.wavesmith.spirv.grammar.Enumerants.MemoryModel;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.ExecutionModel;
import dev.wavesmith.spirv.grammar.GlslStd;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OperandKind;
import dev.wavesmith.spirv.grammar.Version;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A module under construction: one section for each part of the logical layout, filled in any order. */
public final class ModuleBuilder {
    private static final String EXTENDED_SET = "OpenCL.std";

    private static final Set<ExecutionMode> PER_WIDTH = EnumSet.of(
            ExecutionMode.DenormPreserve,
            ExecutionMode.DenormFlushToZero,
            ExecutionMode.SignedZeroInfNanPreserve,
            ExecutionMode.RoundingModeRTE,
            ExecutionMode.RoundingModeRTZ,
            ExecutionMode.RoundingModeRTPINTEL,
            ExecutionMode.RoundingModeRTNINTEL,
            ExecutionMode.FloatingPointModeALTINTEL,
            ExecutionMode.FloatingPointModeIEEEINTEL,
            ExecutionMode.FPFastMathDefault);

    private final SpirvEnvironment environment;
    private final Requirements requirements;
    private final References references = new References();
    private final TypeDeclarations types;
    private final ConstantTable constants = new ConstantTable(this);

    private final ModuleSection entryPoints = new ModuleSection();
    private final ModuleSection executionModes = new ModuleSection();
    private final ModuleSection strings = new ModuleSection();
    private final ModuleSection source = new ModuleSection();
    private final ModuleSection names = new ModuleSection();
    private final ModuleSection aliasing = new ModuleSection();
    private final ModuleSection decorations = new ModuleSection();
    private final ModuleSection typeSection = new ModuleSection();
    private final ModuleSection declarations = new ModuleSection();
    private final ModuleSection definitions = new ModuleSection();

    private final Map<String, Integer> stringIds = new HashMap<>();
    private final Set<List<Object>> stated = new HashSet<>();

    /** Each id with a decoration, and with its operand if it may be repeated. */
    private final Set<Long> decorated = new HashSet<>();

    private final int extendedSet;
    private int bound = 1;
    private boolean hasEntryPoint;

    public ModuleBuilder(SpirvEnvironment environment) {
        this.environment = environment;
        requirements = new Requirements(environment);
        if (environment.isVulkan()) {
            requirements.require(Capability.Shader);
            requirements.require(Capability.PhysicalStorageBufferAddresses);
            requirements.require(Capability.VulkanMemoryModel);
        } else {
            requirements.require(Capability.Kernel);
            requirements.require(Capability.Addresses);
        }
        types = new TypeDeclarations(this, environment.addressBits());
        extendedSet = newId();
    }

    public SpirvEnvironment environment() {
        return environment;
    }

    public Requirements requirements() {
        return requirements;
    }

    public References references() {
        return references;
    }

    public TypeDeclarations types() {
        return types;
    }

    public ConstantTable constants() {
        return constants;
    }

    public int newId() {
        return bound++;
    }

    /** An id for a value that the caller defines. Only values of type half need more than storage for it. */
    public Id newValue(SpirvType type) {
        type.id();
        if (type.holdsFloats() && type.bits() == Short.SIZE && !type.holdsBfloats()) {
            requirements.require(Capability.Float16);
        }
        return new Id(newId(), type);
    }

    /** Where {@code OpSource} and {@code OpSourceExtension} go. */
    public ModuleSection source() {
        return source;
    }

    /** Where functions without a body go. */
    public ModuleSection declarations() {
        return declarations;
    }

    /** Where functions with a body go. */
    public ModuleSection definitions() {
        return definitions;
    }

    /** Where scopes of aliasing go. */
    public ModuleSection aliasing() {
        return aliasing;
    }

    /** Where types, constants and variables go. */
    public ModuleSection typeSection() {
        return typeSection;
    }

    /** Appends the parts of the struct or constant just begun, in further instructions where one cannot hold them. */
    void appendParts(int[] parts, int wordsSoFar, Op continuation) {
        int room = ModuleSection.MAX_INSTRUCTION_WORDS - wordsSoFar;
        for (int part : parts) {
            if (room-- == 0) {
                requirements.use(continuation);
                typeSection.add(continuation);
                room = ModuleSection.MAX_INSTRUCTION_WORDS - 2;
            }
            typeSection.word(part);
        }
    }

    int extendedSet() {
        return extendedSet;
    }

    /** The id of an {@code OpString}. */
    public int string(String text) {
        Integer id = stringIds.get(text);
        if (id == null) {
            id = newId();
            stringIds.put(text, id);
            strings.add(Op.String).word(id).string(text);
        }
        return id;
    }

    /** Adds an {@code OpString} that is there for the host to read, even if an equal one came before. */
    public void note(String text) {
        strings.add(Op.String).word(newId()).string(text);
    }

    /** Names an id, unless the name is empty. */
    public void name(int id, String name) {
        if (!name.isEmpty()) {
            names.add(Op.Name).word(id).string(name);
        }
    }

    /** Decorates an id. Of two decorations that may not stand together, the first counts. */
    public void decorate(int id, Decoration decoration, int... operands) {
        if (isNew(id, decoration, operands)) {
            decorations
                    .add(Op.Decorate)
                    .word(id)
                    .word(requirements.use(decoration))
                    .words(operands);
        }
    }

    private boolean isNew(int id, Decoration decoration, int[] operands) {
        if (decoration == Decoration.UserSemantic
                || decoration == Decoration.CacheControlLoadINTEL
                || decoration == Decoration.CacheControlStoreINTEL) {
            return stated.add(List.of(id, decoration, Arrays.toString(operands)));
        }
        int variant = decoration == Decoration.FuncParamAttr ? operands[0] : 0;
        return decorated.add((long) id << Integer.SIZE | (long) decoration.value() << Short.SIZE | variant);
    }

    public void decorate(int id, Decoration decoration, Enumerant operand) {
        decorate(id, decoration, requirements.use(operand));
    }

    public void decorateMember(SpirvType struct, int member, Decoration decoration, int... operands) {
        if (stated.add(List.of(struct.id(), member, decoration))) {
            decorations
                    .add(Op.MemberDecorate)
                    .words(struct.id(), member, requirements.use(decoration))
                    .words(operands);
        }
    }

    public void link(int id, String name, LinkageType type) {
        int[] text = ModuleSection.encode(name);
        int[] operands = Arrays.copyOf(text, text.length + 1);
        operands[text.length] = requirements.use(type);
        decorate(id, Decoration.LinkageAttributes, operands);
    }

    /** Makes a function an entry point, once everything that it calls has been built. */
    public void entryPoint(int function, String name) {
        hasEntryPoint = true;
        entryPoints
                .add(Op.EntryPoint)
                .word(requirements.use(environment.isVulkan() ? ExecutionModel.GLCompute : ExecutionModel.Kernel))
                .word(function)
                .string(name);
        BitSet used = references.variablesReachedFrom(
                function, !requirements.version().isAtLeast(Version.V1_4));
        for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
            entryPoints.word(id);
        }
    }

    /** Sets a mode of an entry point. The first setting counts, but the float controls have one for each width. */
    public void executionMode(int function, ExecutionMode mode, int... operands) {
        boolean isPerWidth = PER_WIDTH.contains(mode);
        if (stated.add(List.of(function, mode, isPerWidth ? operands[0] : 0))) {
            executionModes
                    .add(mode.operands().contains(OperandKind.ID) ? Op.ExecutionModeId : Op.ExecutionMode)
                    .word(function)
                    .word(requirements.use(mode))
                    .words(operands);
        }
    }

    public SpirvModule finish() {
        constants.flush();
        if (!hasEntryPoint) {
            requirements.require(Capability.Linkage);
        }
        AddressingModel addressing =
                environment.addressBits() == Long.SIZE ? AddressingModel.Physical64 : AddressingModel.Physical32;
        ModuleSection head = new ModuleSection();
        requirements.write(head);
        if (environment.isVulkan()) {
            head.add(Op.ExtInstImport).word(extendedSet).string(GlslStd.NAME);
            head.add(Op.MemoryModel).words(AddressingModel.PhysicalStorageBuffer64.value(), MemoryModel.Vulkan.value());
        } else {
            head.add(Op.ExtInstImport).word(extendedSet).string(EXTENDED_SET);
            head.add(Op.MemoryModel).words(addressing.value(), MemoryModel.OpenCL.value());
        }
        List<ModuleSection> sections = List.of(
                head,
                entryPoints,
                executionModes,
                strings,
                source,
                names,
                aliasing,
                decorations,
                typeSection,
                declarations,
                definitions);
        return new SpirvModule(requirements.version(), bound, sections);
    }
}
