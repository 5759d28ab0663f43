package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.codegen.BackendFlag;
import dev.wavesmith.codegen.CommonFlags;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The flags that a command hands on to the back ends, as its options. */
final class BackendOptions {
    private final Map<BackendFlag, Option> options = new LinkedHashMap<>();

    BackendOptions(List<BackendFlag> flags) {
        for (BackendFlag flag : flags) {
            Option option = flag.isSwitch()
                    ? Option.flag(flag.name(), flag.help())
                    : Option.list(flag.name(), flag.placeholder(), flag.help());
            options.put(flag, option.oneOf(flag.choices()));
        }
    }

    static BackendOptions ofLlc() {
        List<BackendFlag> flags = new ArrayList<>(CommonFlags.all());
        Backends.all().forEach(backend -> flags.addAll(backend.flags()));
        return new BackendOptions(flags);
    }

    Collection<Option> all() {
        return options.values();
    }

    Map<String, List<String>> given(CommandArguments arguments) {
        Map<String, List<String>> given = new HashMap<>();
        options.forEach((flag, option) -> {
            if (arguments.has(option)) {
                given.put(flag.name(), flag.isSwitch() ? List.of() : arguments.all(option));
            }
        });
        return given;
    }
}
