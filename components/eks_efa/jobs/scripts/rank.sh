# Runs one rank of torchrun or mpirun, where pod.sh can find it.
_dir=/dev/shm/eks-efa
trap : HUP INT TERM USR1 USR2 # A launcher signals the whole process group, and the program decides.
if mkdir "$_dir/ranks" 2>/dev/null; then
    echo "$PPID" >"$_dir/parent"
    touch -t 197001020000 "$_dir/output" # What the launcher printed while it waited is no sign of progress.
fi
# mpirun forwards the two streams in any order, and cause.awk needs a rank's lines as they were written.
[ "$EKS_EFA_LAUNCHER" != mpirun ] || exec 2>&1
if [ "$EKS_EFA_LAUNCHER" = torchrun ]; then
    unset PYTHON_EXEC
    [ -z "$EKS_EFA_PYTHON" ] || export PYTHON_EXEC="$EKS_EFA_PYTHON"
    # torchrun takes this script for Python, and would have used its own.
    [ "$1" != -u ] || set -- "${PYTHON_EXEC:-$(tr '\0' '\n' <"/proc/$PPID/cmdline" | head -n 1)}" "$@"
fi

: >"$_dir/ranks/$$"
[ -e "$_dir/stopping" ] || "$@"
_code=$?
# The launcher would answer this rank's end by killing the others, which may still be saving.
[ ! -e "$_dir/stopping" ] || exec sleep 2147483647
rm -f "$_dir/ranks/$$"
[ "$_code" = 0 ] || echo "eks-efa: rank ${OMPI_COMM_WORLD_RANK-$RANK} in pod $NODE_RANK exited with $_code" >&2
exit "$_code"
