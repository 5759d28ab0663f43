package dev.wavesmith.run.device;

import dev.wavesmith.run.fault.Fault;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a launch has to know of a kernel.
 *
 * @param requiredGroup the only work-group size that the kernel accepts, if it names one
 * @param maximumGroupSize the most work-items in a group
 */
public record Signature(
        String name, List<Parameter> parameters, @Nullable Extent requiredGroup, int maximumGroupSize) {
    public Signature {
        parameters = List.copyOf(parameters);
    }

    /** Throws a fault that shows this signature unless the arguments fit it in number, kind and size. */
    public void check(List<LaunchArgument> arguments) {
        if (arguments.size() != parameters.size()) {
            String noun = parameters.size() == 1 ? " argument" : " arguments";
            throw mismatch("expected " + parameters.size() + noun + " but got " + arguments.size());
        }
        for (int index = 0; index < arguments.size(); index++) {
            Parameter parameter = parameters.get(index);
            LaunchArgument argument = arguments.get(index);
            if (argument.kind() != parameter.kind()) {
                throw mismatch(
                        "argument " + (index + 1) + ": expected " + parameter.kind() + " but got " + argument.kind());
            }
            if (argument instanceof LaunchArgument.Local(int size) && size < 0) {
                throw mismatch("argument " + (index + 1) + ": local memory cannot have " + size + " bytes");
            }
            if (argument instanceof LaunchArgument.ByValue value
                    && value.bytes().size() != parameter.size()) {
                throw mismatch("argument " + (index + 1) + ": expected " + parameter.size() + " bytes but got "
                        + value.bytes().size());
            }
        }
    }

    /** The same, but one more local argument may follow: HIP's dynamic local memory, which is no parameter. */
    public void checkAllowingDynamicLocal(List<LaunchArgument> arguments) {
        boolean hasDynamicLocal =
                arguments.size() == parameters.size() + 1 && arguments.getLast() instanceof LaunchArgument.Local;
        check(hasDynamicLocal ? arguments.subList(0, parameters.size()) : arguments);
    }

    private Fault mismatch(String problem) {
        return new Fault(Fault.Kind.BAD_LAUNCH, problem + "; the kernel is " + this);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", name + "(", ")");
        for (Parameter parameter : parameters) {
            text.add(parameter.toString());
        }
        return text.toString();
    }
}
