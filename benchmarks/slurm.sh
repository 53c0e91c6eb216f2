#!/bin/sh
# Submits configs/slurm.sh to a one-node Slurm of its own, in a network namespace: one job is drained,
# one cancelled, and one loses a rank and finishes. Then tries srun with and without PMIx.
# Needs root and `./bootstrap benchmarks`.
set -eu
if [ -z "${INSIDE_NAMESPACE:-}" ]; then
  INSIDE_NAMESPACE=1 exec unshare --net --uts --pid --fork --mount-proc "$0"
fi
root=$(realpath "$(dirname "$0")/..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
chmod 755 "$folder"
cd "$folder"
hostname localhost
ip link set lo up
# Slurm resolves names only on a host that has an address besides the loopback's.
ip link add inside up type veth peer name outside
ip address add 10.77.1.1/24 dev inside
export PATH="$root/build/bin:$PATH:/usr/sbin" SLURM_CONF="$folder/slurm.conf" TMPDIR="$folder"

cat > slurm.conf <<END
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=all Nodes=localhost Default=YES State=UP
END
printf 'CgroupPlugin=cgroup/v1\nCgroupAutomount=no\n' > cgroup.conf
mungekey --create --keyfile munge.key
munged --force --key-file munge.key --socket "$folder/munge.socket" --pid-file munge.pid \
  --log-file munge.log --seed-file munge.seed
slurmctld -D -c > slurmctld.log 2>&1 &
slurmd -D -N localhost > slurmd.log 2>&1 &

await() {
  for _ in $(seq 600); do eval "$1" > /dev/null 2>&1 && return; sleep 0.2; done
  echo "never came true: $1"; tail ./*.log slurm-*.out; exit 1
}
stored() { tourney show c.h5 runs --format csv 2> /dev/null | grep -c feasible || true; }
submit() {
  before=$(stored)
  job=$(sbatch --parsable --ntasks 2 "$root/configs/slurm.sh" c.yaml)
  await '[ "$(stored)" -gt $((before + 4)) ]'
}
report() { await '[ -z "$(squeue --noheader)" ]'; echo "$1: $(tourney status c.h5)"; }

printf '#!/bin/sh\nsleep 0.3; seq 20 > "$1"\n' > slow
chmod +x slow
tourney generate uniform --size 20 --count 60 > /dev/null
cat > c.yaml <<'END'
instances: ['*.tsp']
solvers: [greedy, {name: slow, command: [./slow, "{solution}"]}]
limits: {time: 60}
END
await 'sinfo --noheader | grep -q idle'

submit; scancel --batch --signal USR1 "$job"; report drained
submit; scancel "$job"; report cancelled
submit; kill -KILL "$(pgrep -f 'tourney run' | xargs -I{} grep -lz OMPI_COMM_WORLD_RANK=1 /proc/{}/environ | cut -d / -f 3)"
report "a rank killed"
[ "$(stored)" = 120 ]

srun -n 2 tourney run c.yaml -o srun.h5 2>&1 | grep -m 1 -e --mpi=pmix
srun -n 2 --mpi=pmix tourney run c.yaml -o srun.h5 2>&1 | grep -e 'on 2 workers' -e Statuses
