# `instance` is a pod's IP address, which a reboot changes, so rules that compare with the past go by node.
# Without a `node` label, DCGM's own `Hostname` or `hostname` names it.
groups:
  - name: eks-efa-gpu
    rules:
      # The codes that EKS's node monitoring agent treats as fatal. DCGM_FI_DEV_XID_ERRORS never clears.
      - alert: GpuXidError
        expr: >-
          DCGM_EXP_XID_ERRORS_COUNT{xid=~"46|48|54|62|63|64|74|79|95|109|110|119|120|136|140|142|143|151|155|156|158"} > 0
        labels: {severity: critical}
        annotations:
          summary: "GPU {{ $labels.gpu }} of {{ or $labels.node $labels.instance }} reported XID {{ $labels.xid }}."
      - alert: GpuUncorrectableEcc
        # The pod's labels come and go, and would start a new series.
        expr: delta(max by (node, Hostname, hostname, gpu) (DCGM_FI_DEV_ECC_DBE_VOL_TOTAL)[15m:1m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "GPU {{ $labels.gpu }} of {{ or $labels.node $labels.Hostname $labels.hostname }} had an uncorrectable ECC error."
      - alert: GpuRowRemapFailed
        expr: max by (instance, node, gpu) (DCGM_FI_DEV_ROW_REMAP_FAILURE) > 0
        labels: {severity: critical}
        annotations:
          summary: "GPU {{ $labels.gpu }} of {{ or $labels.node $labels.instance }} has no spare memory rows."
      - alert: GpuMissing
        expr: >-
          count without (gpu) (count by (node, Hostname, hostname, gpu) (DCGM_FI_DEV_FB_USED))
          < count without (gpu) (count by (node, Hostname, hostname, gpu) (last_over_time(DCGM_FI_DEV_FB_USED[1d])))
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ or $labels.node $labels.Hostname $labels.hostname }} has lost a GPU, and has {{ $value }} left."
      - alert: GpuThermalThrottling
        expr: delta(max by (instance, node, gpu) (DCGM_FI_DEV_THERMAL_VIOLATION)[15m:1m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "GPU {{ $labels.gpu }} of {{ or $labels.node $labels.instance }} is slowed by heat."
      - alert: GpuIdle
        # A GPU in MIG mode reports only the second metric.
        expr: >-
          (max by (instance, node, gpu) (max_over_time(DCGM_FI_DEV_GPU_UTIL[10m])) / 100
          or max by (instance, node, gpu) (max_over_time(DCGM_FI_PROF_GR_ENGINE_ACTIVE[10m]))) < 0.01
        for: 20m
        labels: {severity: info}
        annotations:
          summary: "GPU {{ $labels.gpu }} of {{ or $labels.node $labels.instance }} is idle."
      # A rank that waits for another spins in NCCL's kernel: its GPU is fully busy, and touches no memory.
      # The GPU of the rank that it waits for may be idle, so one spinning GPU is enough if none works.
      - alert: JobStalled
        expr: >-
          max by (instance, node, namespace, pod) (min_over_time(DCGM_FI_DEV_GPU_UTIL[5m])) >= 90
          and max by (instance, node, namespace, pod) (max_over_time(DCGM_FI_DEV_MEM_COPY_UTIL[5m])) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ or $labels.pod \"A job\" }} on {{ or $labels.node $labels.instance }} seems to hang: its GPUs are busy, but touch no memory."
  - name: eks-efa-neuron
    rules:
      - alert: NeuronUncorrectableEcc
        expr: increase(hardware_ecc_events_total{event_type=~".*_uncorrected"}[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "A Neuron device of {{ or $labels.node $labels.instance }} had an uncorrectable ECC error."
      - alert: NeuronIdle
        # The monitor reports utilization only while a runtime is up, and ECC events always.
        expr: >-
          count by (instance, node) (hardware_ecc_events_total)
          unless max by (instance, node) (max_over_time(neuroncore_utilization_ratio[10m])) >= 0.01
        for: 20m
        labels: {severity: info}
        annotations:
          summary: "The Neuron devices of {{ or $labels.node $labels.instance }} are idle."
  - name: eks-efa-fabric
    rules:
      # EKS's node monitoring agent allows a burst of 1,000 packets or 100 errors, and then one a second.
      - alert: EfaRetransmitting
        expr: increase(node_amazonefa_retrans_pkts[10m]) > 1600
        labels: {severity: warning}
        annotations:
          summary: "EFA {{ $labels.device }} of {{ $labels.node }} is retransmitting packets."
      - alert: EfaErrors
        expr: >-
          increase(node_amazonefa_rx_drops[10m]) > 700
          or increase(node_amazonefa_rdma_read_wr_err[10m]) > 700
          or increase(node_amazonefa_rdma_write_wr_err[10m]) > 700
          or increase(node_amazonefa_retrans_timeout_events[10m]) > 700
          or increase(node_amazonefa_unresponsive_remote_events[10m]) > 700
          or increase(node_amazonefa_impaired_remote_conn_events[10m]) > 700
        labels: {severity: warning}
        annotations:
          summary: "EFA {{ $labels.device }} of {{ $labels.node }} is dropping packets or losing its peers."
      - alert: EfaMissing
        expr: >-
          max by (node) (eks_efa_devices) < max by (node) (max_over_time(eks_efa_devices[1d]))
          or max by (node) (eks_efa_devices) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.node }} has lost an EFA, and has {{ $value }} left."
      # A download or a checkpoint is heavy in one direction. A collective over TCP is heavy in both.
      - alert: EfaBypassed
        expr: >-
          sum by (instance, node) (rate(eks_efa_ip_tx_bytes[5m])) > 50e6
          and sum by (instance, node) (rate(eks_efa_ip_rx_bytes[5m])) > 50e6
          and sum by (instance, node) (rate(node_amazonefa_tx_bytes[5m])) < 1e6
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A job on {{ $labels.node }} seems to have fallen back to TCP: IP is busy and EFA is not."
  # Each node with GPUs or Neuron devices is in one state, judged over the last two minutes.
  - name: eks-efa-node-hours
    rules:
      # Of the busiest device. See GpuIdle and NeuronIdle for the choice of metrics.
      - record: eks_efa:node_use:ratio
        expr: >-
          max by (instance, node, node_group) (max_over_time(DCGM_FI_DEV_GPU_UTIL[2m])) / 100
          or max by (instance, node, node_group) (max_over_time(DCGM_FI_PROF_GR_ENGINE_ACTIVE[2m]))
          or max by (instance, node, node_group) (max_over_time(neuroncore_utilization_ratio[2m]))
          or max by (instance, node, node_group) (last_over_time(hardware_ecc_events_total[2m])) * 0
      - record: eks_efa:node_state
        labels: {state: stalled}
        expr: >-
          group by (instance, node, node_group) (min_over_time(DCGM_FI_DEV_GPU_UTIL[2m]) >= 90)
          and max by (instance, node, node_group) (max_over_time(DCGM_FI_DEV_MEM_COPY_UTIL[2m])) == 0
      - record: eks_efa:node_state
        labels: {state: idle}
        expr: group by (instance, node, node_group) (eks_efa:node_use:ratio < 0.01)
      - record: eks_efa:node_state
        labels: {state: working}
        expr: >-
          group by (instance, node, node_group) (eks_efa:node_use:ratio >= 0.01)
          unless ignoring (state) eks_efa:node_state{state="stalled"}
      # One sample a minute, however often the rules are evaluated.
      - record: eks_efa:node_hours:1d
        expr: sum_over_time(sum by (node_group, state) (eks_efa:node_state)[1d:1m]) / 60
  - name: eks-efa-exporters
    rules:
      # The rules above are silent without metrics. A node that was scaled down has no targets, and so no `up`.
      - alert: ExporterDown
        expr: >-
          (
          (group by (node) (last_over_time(DCGM_FI_DEV_FB_USED[1d])) unless on (node) DCGM_FI_DEV_FB_USED)
          or (group by (node) (last_over_time(hardware_ecc_events_total[1d])) unless on (node) hardware_ecc_events_total)
          or (group by (node) (last_over_time(eks_efa_devices[1d])) unless on (node) eks_efa_devices)
          ) and on (node) up
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "An exporter of {{ $labels.node }} has stopped answering, or finds none of its devices."
