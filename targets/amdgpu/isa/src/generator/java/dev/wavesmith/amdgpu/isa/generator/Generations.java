package dev.wavesmith.amdgpu.isa.generator;

import java.util.ArrayList;
import java.util.List;

/** The generations, in the order of the tables' columns. */
record Generations(List<String> names) {
    /** Those that {@code all}, or a list such as {@code gfx7,gfx10..gfx12}, stands for. */
    List<String> expand(String text) {
        if (text.equals("all")) {
            return names;
        }
        List<String> chosen = new ArrayList<>();
        for (String part : text.split(",", -1)) {
            String[] ends = part.split("\\.\\.", -1);
            chosen.addAll(names.subList(position(ends[0]), position(ends[ends.length - 1]) + 1));
        }
        return chosen;
    }

    private int position(String name) {
        if (!names.contains(name)) {
            throw new IllegalArgumentException(name + " is none of the generations " + names);
        }
        return names.indexOf(name);
    }
}
