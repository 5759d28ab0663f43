/**
 * Where C enters the native image: {@link dev.wavesmith.image.LibraryEntry} for {@code wavesmith.h}, and
 * {@link dev.wavesmith.image.CommandEntry} for the commands. This code runs only in the image.
 */
@NullMarked
package dev.wavesmith.image;

import org.jspecify.annotations.NullMarked;
