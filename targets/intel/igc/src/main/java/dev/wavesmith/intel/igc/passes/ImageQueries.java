package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.ImageOperation;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.ImageQuery;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.SamplerQuery;
import dev.wavesmith.intel.igc.metadata.ImplicitArgument;
import dev.wavesmith.intel.igc.metadata.ImplicitKind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Value;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The two passes for the properties of images and samplers, which the runtime passes as implicit arguments. Analysis
 * notes the arguments that a function needs; once they are added, resolution replaces each query by one.
 */
final class ImageQueries {
    private ImageQueries() {}

    static void analyze(IgcCompilation compilation) {
        for (Function function : compilation.module().definitions()) {
            SortedSet<ImplicitArgument> needed = new TreeSet<>(ImplicitArgument.ORDER);
            for (BuiltinCallSite site : BuiltinCallSite.in(function, compilation)) {
                ImplicitArgument argument = needs(site);
                if (argument != null) {
                    needed.add(argument);
                }
            }
            needed.forEach(argument -> compilation.metadata().of(function).require(argument));
        }
    }

    private static @Nullable ImplicitArgument needs(BuiltinCallSite site) {
        return switch (site.builtin()) {
            case ImageQuery query when !goesToHardware(site, query) -> property(site, query);
            case SamplerQuery query
            when !isWaived(site, query) && site.origin(0) instanceof Argument argument && isSampler(site, argument) ->
                new ImplicitArgument(query.property(), argument.index());
            case ImageOperation access
            when access.access().takesSampler()
                    && new Handles(site).isBindless()
                    && site.origin(1) instanceof ConstantInt constant ->
                new ImplicitArgument(ImplicitKind.INLINE_SAMPLER, (int) constant.unsignedValue());
            default -> null;
        };
    }

    static void resolve(IgcCompilation compilation) {
        for (BuiltinCallSite site : BuiltinCallSite.all(compilation)) {
            if (site.builtin() instanceof ImageQuery query && !goesToHardware(site, query)) {
                site.replace(present(site, answer(site, query)));
            } else if (site.builtin() instanceof SamplerQuery query) {
                site.replace(answer(site, query));
            }
        }
    }

    /** Returns the implicit argument that answers a query, if the function has it. */
    static @Nullable Argument answer(BuiltinCallSite site, ImageQuery query) {
        return site.caller().argument(property(site, query));
    }

    private static ImplicitArgument property(BuiltinCallSite site, ImageQuery query) {
        return new ImplicitArgument(
                query.property(), new Handles(site).argument(0, "image").index());
    }

    private static Value answer(BuiltinCallSite site, SamplerQuery query) {
        if (isWaived(site, query)) {
            return site.i32(0);
        }
        Value origin = site.origin(0);
        if (origin instanceof ConstantInt constant) {
            return answer(site, query, (int) constant.unsignedValue());
        }
        if (origin instanceof Argument argument) {
            // An implicit argument that is used as a sampler is a constant one's offset on the heap.
            ImplicitArgument implicit = site.caller().implicit(argument);
            if (implicit != null) {
                return answer(site, query, implicit.subject());
            }
            if (isSampler(site, argument)) {
                return present(site, site.caller().argument(new ImplicitArgument(query.property(), argument.index())));
            }
        }
        if (!site.metadata().usesBindlessImages() && !site.metadata().hasRuntimeHandles()) {
            throw site.error("is given a sampler that cannot be traced to a constant or to one argument");
        }
        // The library asks in order to choose workarounds, and samplers that the program made get none.
        return site.i32(0);
    }

    private static Value answer(BuiltinCallSite site, SamplerQuery query, int constant) {
        return site.i32(site.caller().describeSampler(constant).property(query.property()));
    }

    private static boolean goesToHardware(BuiltinCallSite site, ImageQuery query) {
        return query.isKnownToHardware() && new Handles(site).isBindless();
    }

    /** Snapping needs the runtime to know the sampler, so it is off where programs make their own handles. */
    private static boolean isWaived(BuiltinCallSite site, SamplerQuery query) {
        return query.property() == ImplicitKind.SAMPLER_SNAP && site.metadata().hasRuntimeHandles();
    }

    /** An argument whose type in the source is something else is a handle that the program made. */
    private static boolean isSampler(BuiltinCallSite site, Argument argument) {
        String type = site.caller().baseType(argument);
        return type.isEmpty() || type.startsWith("sampler_t") || type.startsWith("image");
    }

    private static Value present(BuiltinCallSite site, @Nullable Argument argument) {
        if (argument == null) {
            throw site.error(
                    "needs an implicit argument; run --igc-image-func-analysis and --igc-add-implicit-args first");
        }
        return argument;
    }
}
