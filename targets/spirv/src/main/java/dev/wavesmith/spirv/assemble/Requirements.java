package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.Requirement;
import dev.wavesmith.spirv.grammar.Version;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The version, capabilities and extensions that a module needs, gathered from the grammar as it is built. */
public final class Requirements {
    private static final int OPS = Op.values().length;
    private static final Version DEFAULT_VERSION = Version.V1_4;

    private final Set<Capability> capabilities = new LinkedHashSet<>();
    private final Set<Extension> extensions = new LinkedHashSet<>();

    /** Whether what each instruction needs has been noted. */
    private final boolean[] usedOps = new boolean[OPS];

    private final SpirvEnvironment environment;
    private Version version;

    Requirements(SpirvEnvironment environment) {
        this.environment = environment;
        version = Objects.requireNonNullElse(environment.version(), DEFAULT_VERSION);
    }

    public Version version() {
        return version;
    }

    /** Whether an enumerant takes no later version and no other extension; for what a module can do without. */
    public boolean allows(Enumerant enumerant) {
        Requirement requirement = enumerant.requirement();
        Extension extension = requirement.extension();
        if (extension != null && (environment.has(extension) || requirement.version() == Version.V1_0)) {
            return environment.has(extension);
        }
        return version.isAtLeast(requirement.version())
                && (requirement.anyOf().isEmpty() || allows(requirement.anyOf().getFirst()));
    }

    /** Notes what an enumerant needs, and returns its value. */
    public int use(Enumerant enumerant) {
        Requirement requirement = enumerant.requirement();
        Extension extension = requirement.extension();
        if (extension != null && (environment.has(extension) || requirement.version() == Version.V1_0)) {
            require(extension);
        } else if (!version.isAtLeast(requirement.version())) {
            require(requirement.version(), (enumerant instanceof Op ? "Op" : "") + enumerant.spelling());
        }
        List<Capability> anyOf = requirement.anyOf();
        for (int index = 0; index < anyOf.size(); index++) {
            if (capabilities.contains(anyOf.get(index))) {
                return enumerant.value();
            }
        }
        if (!anyOf.isEmpty()) {
            require(anyOf.getFirst());
        }
        return enumerant.value();
    }

    /** The same, but faster for all the instructions after the first of their kind. */
    @SuppressWarnings("EnumOrdinal") // It indexes a table of all instructions.
    public int use(Op op) {
        if (!usedOps[op.ordinal()]) {
            use((Enumerant) op);
            usedOps[op.ordinal()] = true;
        }
        return op.value();
    }

    public void require(Capability capability) {
        if (capabilities.add(capability)) {
            use(capability);
        }
    }

    public void require(Version needed, String what) {
        if (version.isAtLeast(needed)) {
            return;
        }
        if (environment.version() != null) {
            throw new Unsupported(what + " needs SPIR-V " + needed + ", but the target is version " + version);
        }
        version = needed;
    }

    /** Under llc an extension must have been enabled. Elsewhere the input asks for it, by a builtin or a decoration. */
    public void require(Extension extension) {
        if (environment.followsLlc() && !extension.isImplied() && !environment.has(extension)) {
            throw needs("this", extension);
        }
        extensions.add(extension);
    }

    /** Refuses what only an extension can say, unless the user has enabled that. */
    public void demand(Extension extension, String what) {
        if (!environment.has(extension)) {
            throw needs(what, extension);
        }
    }

    private static Unsupported needs(String what, Extension extension) {
        return new Unsupported(what + " needs an extension of SPIR-V; give llc -spirv-ext=+" + extension);
    }

    void write(ModuleSection out) {
        for (Capability capability : capabilities) {
            out.add(Op.DeclareCapability).word(capability.value());
        }
        for (Extension extension : extensions) {
            out.add(Op.Extension).string(extension.name());
        }
    }
}
