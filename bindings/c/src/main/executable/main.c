/* The archive's executable. All its code is in the library. */
int wavesmith_private_main(int count, char **words);

int main(int count, char **words) { return wavesmith_private_main(count, words); }
