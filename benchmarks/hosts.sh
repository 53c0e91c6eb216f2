#!/bin/sh
# A campaign across three hosts, which are network namespaces, must finish by itself when one host
# dies and when one link is cut. Needs root and `./bootstrap benchmarks`.
set -eu
tourney=$(realpath "$(dirname "$0")/../build/bin/tourney")
folder=$(mktemp -d)
net=tourney$$
cd "$folder"

kill_host() { ip netns pids "$net-$1" | xargs -r kill -KILL 2>/dev/null || true; }
take_down() {
  for host in 1 2 3 switch; do
    [ -e "/run/netns/$net-$host" ] || continue
    kill_host $host
    ip netns del "$net-$host"
  done
}
trap 'take_down; rm -rf "$folder"' EXIT

bring_up() {
  ip netns add "$net-switch"
  ip -n "$net-switch" link add bridge0 up type bridge
  for host in 1 2 3; do
    ip netns add "$net-$host"
    ip -n "$net-switch" link add "port$host" up master bridge0 type veth peer name eth0 netns "$net-$host"
    ip -n "$net-$host" address add "10.77.0.$host/24" dev eth0
    ip -n "$net-$host" link set eth0 up
    ip -n "$net-$host" link set lo up
  done
}

# Stands in for ssh.
cat > enter <<END
#!/bin/sh
host=\${1##*.}; shift
exec ip netns exec $net-\$host unshare --uts sh -c "hostname host\$host; \$*"
END
printf '#!/bin/sh\nsleep 0.3; seq 20 > "$1"\n' > slow
chmod +x enter slow
"$tourney" generate uniform --size 20 --count 60 > /dev/null
cat > c.yaml <<'END'
instances: ['*.tsp']
solvers: [greedy, {name: slow, command: [./slow, "{solution}"]}]
limits: {time: 60}
END
outcomes() { "$tourney" show "$1" runs --format csv | cut -d , -f 1-7; }
"$tourney" run c.yaml -o calm.h5 > /dev/null 2>&1
export TMPDIR="$folder" OMPI_MCA_btl=self,tcp OMPI_MCA_pml=ob1
export OMPI_MCA_oob_tcp_if_include=10.77.0.0/24 OMPI_MCA_btl_tcp_if_include=10.77.0.0/24

for fault in death cut; do
  bring_up
  timeout 180 ./enter 10.77.0.1 "$tourney" launch c.yaml -o $fault.h5 -n 3 -- \
    --mca plm_rsh_agent "$folder/enter" --mca plm_rsh_no_tree_spawn 1 \
    --host 10.77.0.1,10.77.0.2,10.77.0.3 > $fault.log 2>&1 &
  job=$!
  until "$tourney" show $fault.h5 hosts 2> /dev/null | grep -q host3; do kill -0 $job; sleep 0.1; done
  case $fault in
    death) kill_host 3 ;;
    cut) ip -n "$net-switch" link set port3 down ;;
  esac
  wait $job || { cat $fault.log; exit 1; }
  [ "$(outcomes $fault.h5)" = "$(outcomes calm.h5)" ]
  echo "$fault: finished with the same runs; $(grep -h 'silent' $fault.log)"
  take_down
done
