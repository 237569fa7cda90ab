// npm runs scripts in the package's folder; paths are meant from where the user typed them.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/cli/main.js');
