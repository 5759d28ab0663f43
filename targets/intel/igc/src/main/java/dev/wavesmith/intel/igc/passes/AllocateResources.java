package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MediaBlockAccess;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MotionEstimate;
import dev.wavesmith.intel.igc.metadata.Binding;
import dev.wavesmith.intel.igc.metadata.FunctionMetadata;
import dev.wavesmith.intel.igc.metadata.ImplicitArgument;
import dev.wavesmith.intel.igc.metadata.ResourceKind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each listed function's buffers, images and samplers their indices. Buffers come first; images that are only
 * read, and samplers, are each counted apart. Expects the implicit arguments to have been added.
 */
final class AllocateResources {
    private final IgcCompilation compilation;
    private final Function function;
    private final FunctionMetadata metadata;
    private final List<Binding> bindings;
    private final Map<ResourceKind, Integer> counts = new EnumMap<>(ResourceKind.class);

    private AllocateResources(IgcCompilation compilation, Function function) {
        this.compilation = compilation;
        this.function = function;
        this.metadata = compilation.metadata().of(function);
        this.bindings = new ArrayList<>(Collections.nCopies(function.arguments().size(), Binding.NONE));
    }

    static void run(IgcCompilation compilation) {
        for (Function function : compilation.module().definitions()) {
            if (compilation.metadata().isListed(function)) {
                new AllocateResources(compilation, function).allocate();
            }
        }
    }

    private void allocate() {
        if (!compilation.platform().has(IgcPlatform.Feature.LATE_BUFFER_BINDING)) {
            function.arguments().stream()
                    .filter(this::isBuffer)
                    .forEach(buffer -> bind(buffer, ResourceKind.WRITABLE, Binding.NO_EXTENSION));
        }
        boolean bindless = compilation.metadata().prefersBindlessImages();
        Map<Value, Integer> uses = specialUses();
        for (Argument argument : function.arguments()) {
            ResourceKind kind = OpaqueTypes.classify(argument, metadata);
            int use = uses.getOrDefault(argument, Binding.PLAIN_USE);
            if (kind == ResourceKind.SAMPLER) {
                bind(argument, bindless ? ResourceKind.BINDLESS_SAMPLER : kind, bindless ? Binding.NO_EXTENSION : use);
            } else if (kind != ResourceKind.NONE) {
                bind(argument, bindless ? ResourceKind.BINDLESS : kind, use);
            }
        }
        metadata.bind(bindings);
    }

    private boolean isBuffer(Argument argument) {
        ImplicitArgument implicit = metadata.implicit(argument);
        if (implicit != null) {
            return implicit.kind().isBound();
        }
        Type type = argument.type();
        return type.isPointer()
                && (type.addressSpace() == SpirSpace.GLOBAL || type.addressSpace() == SpirSpace.CONSTANT)
                && OpaqueTypes.classify(argument, metadata) == ResourceKind.NONE;
    }

    private void bind(Argument argument, ResourceKind kind, int extension) {
        ResourceKind table = kind == ResourceKind.BINDLESS ? ResourceKind.WRITABLE : kind;
        bindings.set(argument.index(), new Binding(kind, counts.merge(table, 1, Integer::sum) - 1, extension));
    }

    /** Finds the images that the runtime must describe to the hardware as media surfaces. */
    private Map<Value, Integer> specialUses() {
        Map<Value, Integer> uses = new HashMap<>();
        for (BuiltinCallSite site : BuiltinCallSite.in(function, compilation)) {
            if (site.builtin() instanceof MediaBlockAccess && site.origin(0) instanceof Argument image) {
                uses.put(image, Binding.MEDIA_BLOCK_USE);
            } else if (site.builtin() instanceof MotionEstimate estimate) {
                for (int i = 0; i < estimate.images(); i++) {
                    if (site.origin(estimate.firstImage() + i) instanceof Argument image) {
                        uses.put(image, Binding.MOTION_ESTIMATION_USE);
                    }
                }
            }
        }
        return uses;
    }
}
